import type { ReactNode } from 'react';
import type { FieldBinding } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';

export function PasswordCheck(props: FieldBinding<string> & { autoFocus?: boolean }): ReactNode {
  return (
    <TextField
      {...props}
      type="password"
      autoComplete="current-password"
      help="To confirm that it is you."
    />
  );
}
