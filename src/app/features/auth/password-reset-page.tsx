import { useLocation, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { setFlash } from '../../state/flash.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { longEnough } from './password-rule.ts';
import { Splash } from './splash.tsx';

export function PasswordResetPage(): ReactNode {
  const token = useLocation().hash;
  const navigate = useNavigate();
  const form = useForm({
    initial: { password: '' },
    fields: { password: { label: 'New password', rules: 'required', check: longEnough } },
    async onSubmit({ password }) {
      const result = await api('POST', '/api/password-reset', { token, password });
      if (result.success) {
        setFlash('success', result.message, '/login');
        await navigate({ to: '/login', replace: true });
      }
      return result;
    },
  });
  return (
    <Splash title="Choose a new password">
      <Form form={form} guarded={false}>
        <TextField
          {...form.field('password')}
          type="password"
          autoComplete="new-password"
          help="At least 8 characters."
          autoFocus
        />
        <Button type="submit" variant="primary" isPending={form.submitting}>
          Change password
        </Button>
        <LinkButton variant="quiet" to="/login">
          Back to login
        </LinkButton>
      </Form>
    </Splash>
  );
}
