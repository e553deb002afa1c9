import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { setFlash } from '../../state/flash.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { createPasskey, passkeyObstacle } from './passkeys.ts';
import { Splash } from './splash.tsx';

export function PasskeyPage(): ReactNode {
  const { user } = useApp();
  const navigate = useNavigate();
  const obstacle = passkeyObstacle();
  const form = useForm({
    initial: { name: '', password: '' },
    fields: {
      name: { label: 'Name', rules: 'required' },
      password: { label: 'Password', rules: 'required' },
    },
    async onSubmit(values) {
      const result = await createPasskey(user.uuid, values);
      if (result.success) {
        setFlash('success', result.message, '/account/user');
        await navigate({ to: '/account/user' });
      }
      return result;
    },
  });

  return (
    <Splash
      title="Create Passkey Login"
      subtitle="Log in with your fingerprint, face or device PIN instead of a password."
    >
      {obstacle && <Banner tone="warning">{obstacle}</Banner>}
      <Form form={form} guarded={false}>
        <TextField
          {...form.field('name')}
          help="To tell it from others, such as Work laptop."
          autoFocus
        />
        <TextField {...form.field('password')} type="password" autoComplete="current-password" />
        <Button
          type="submit"
          variant="primary"
          isDisabled={obstacle !== undefined}
          isPending={form.submitting}
        >
          Create passkey
        </Button>
        <LinkButton variant="quiet" to="/account/user">
          Cancel
        </LinkButton>
      </Form>
    </Splash>
  );
}
