import type { ReactNode } from 'react';
import { FieldRow } from '../../forms/form.tsx';
import type { FieldBinding } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { longEnough } from './password-rule.ts';

export const NAME_FIELDS = {
  first_name: { label: 'First name' },
  last_name: { label: 'Last name' },
};

export const NEW_LOGIN_FIELDS = {
  username: { label: 'Login ID', rules: 'required' },
  password: { label: 'Password', rules: 'required', check: longEnough },
};

interface Props<Name> {
  form: { field: (name: Name) => FieldBinding<string> };
}

export function NameFields({ form }: Props<'first_name' | 'last_name'>): ReactNode {
  return (
    <FieldRow>
      <TextField {...form.field('first_name')} autoComplete="given-name" />
      <TextField {...form.field('last_name')} autoComplete="family-name" />
    </FieldRow>
  );
}

export function NewLoginFields({ form }: Props<'username' | 'password'>): ReactNode {
  return (
    <>
      <TextField {...form.field('username')} autoComplete="username" />
      <TextField
        {...form.field('password')}
        type="password"
        autoComplete="new-password"
        help="At least 8 characters."
      />
    </>
  );
}
