import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { refreshSignIn } from '../../state/session.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { QrCode, Secret } from '../../ui/secret.tsx';
import { Splash } from './splash.tsx';

interface Pairing {
  secret: string;
  qrcode: string;
}

export function TwoFactorPage(): ReactNode {
  const base = `/api/user/${useApp().user.uuid}`;
  const [pairing, setPairing] = useState<Pairing>();
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();

  const form = useForm({
    initial: { password: '', code: '' },
    fields: {
      password: { label: 'Password', rules: pairing ? '' : 'required' },
      code: { label: '2FA Code', rules: pairing ? 'required' : '' },
    },
    async onSubmit({ password, code }) {
      if (!pairing) {
        const begun = await api<Pairing>('POST', `${base}/mfa-generate`, { password });
        if (begun.success) setPairing(begun);
        return begun;
      }
      const stored = await api<{ recovery_codes: string[] }>('POST', `${base}/mfa-store`, { code });
      if (stored.success) setRecoveryCodes(stored.recovery_codes);
      void refreshSignIn();
      return stored;
    },
  });

  if (recoveryCodes) {
    return (
      <Splash
        title="Save your recovery codes"
        subtitle="Two-factor is on. If you lose your phone, each of these works once in place of a code. They are not shown again."
      >
        <Secret label="Recovery codes">{recoveryCodes.join('\n')}</Secret>
        <LinkButton variant="primary" to="/account/user">
          I have saved them
        </LinkButton>
      </Splash>
    );
  }
  return (
    <Splash
      title="Create 2FA"
      subtitle={
        pairing
          ? 'Scan this with your authenticator app, or enter the key. Then type the code that it shows.'
          : 'First, confirm that it is you.'
      }
    >
      <Form form={form} guarded={false}>
        {pairing ? (
          <>
            <QrCode src={pairing.qrcode} label="QR code for your authenticator app" />
            <Secret label="Key">{pairing.secret}</Secret>
            <TextField
              {...form.field('code')}
              inputMode="numeric"
              autoComplete="one-time-code"
              autoFocus
            />
          </>
        ) : (
          <TextField
            {...form.field('password')}
            type="password"
            autoComplete="current-password"
            autoFocus
          />
        )}
        <Button type="submit" variant="primary" isPending={form.submitting}>
          {pairing ? 'Turn on' : 'Continue'}
        </Button>
        <LinkButton variant="quiet" to="/account/user">
          Cancel
        </LinkButton>
      </Form>
    </Splash>
  );
}
