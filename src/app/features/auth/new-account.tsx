import type { ReactNode } from 'react';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { signInWith } from '../../state/session.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Stack } from '../../ui/layout.tsx';
import { NAME_FIELDS, NameFields, NEW_LOGIN_FIELDS, NewLoginFields } from './person-fields.tsx';
import { Splash } from './splash.tsx';

export const SETUP_CODE_HELP = 'The server printed it in its terminal when it started.';

interface Props {
  path: '/api/setup' | '/api/sign-up';
  /** What has been typed of the set-up code, if one is needed. */
  code?: string;
  onBack: () => void;
}

export function NewAccount({ path, code, onBack }: Props): ReactNode {
  const needsCode = code !== undefined;
  const form = useForm({
    initial: {
      code: code ?? '',
      name: '',
      first_name: '',
      last_name: '',
      email: '',
      username: '',
      password: '',
    },
    fields: {
      code: { label: 'Set-up code', rules: needsCode ? 'required' : '' },
      name: { label: 'Business name', rules: 'required' },
      email: { label: 'E-mail', rules: 'required' },
      ...NAME_FIELDS,
      ...NEW_LOGIN_FIELDS,
    },
    onSubmit: (values) =>
      signInWith(path, { ...values, code: needsCode ? values.code : undefined }),
  });

  return (
    <Splash title="Create your account" subtitle="You will be its owner.">
      <Form form={form} guarded={false}>
        {needsCode && (
          <TextField {...form.field('code')} autoComplete="off" help={SETUP_CODE_HELP} />
        )}
        <TextField {...form.field('name')} autoComplete="organization" autoFocus />
        <NameFields form={form} />
        <TextField {...form.field('email')} type="email" autoComplete="email" />
        <NewLoginFields form={form} />
        <Stack gap={8}>
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Create account
          </Button>
          <Button variant="quiet" onPress={onBack}>
            Back
          </Button>
        </Stack>
      </Form>
    </Splash>
  );
}
