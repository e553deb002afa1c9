import { useState, type ReactNode } from 'react';
import type { SetupState } from '../../../domain/wire/auth.ts';
import { api } from '../../api/client.ts';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { setFlash } from '../../state/flash.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { DemoButton } from './demo-button.tsx';
import { LoginForm } from './login-form.tsx';
import { NewAccount } from './new-account.tsx';
import styles from './splash.module.css';
import { Splash } from './splash.tsx';

const NO_MAIL =
  'This server cannot send mail. Ask whoever runs it to set a new password for you, with "packhouse user reset-password".';
const NO_SIGN_UP =
  "Sign-up is closed on this server. Ask your account's owner for an invitation, or whoever runs the server for an account.";
const NO_SERVER = 'This needs the server, which has not answered. Reload when you are online.';

export function Login({ setup }: { setup: SetupState | undefined }): ReactNode {
  const [view, setView] = useState<'forgot' | 'sign-up'>();
  const back = (): void => setView(undefined);
  const explain = (why: string): void => setFlash('warning', setup ? why : NO_SERVER);
  if (view === 'forgot') return <ForgotPassword onBack={back} />;
  if (view === 'sign-up') return <NewAccount path="/api/sign-up" onBack={back} />;

  return (
    <Splash title="Log in">
      <LoginForm />
      <div className={styles.links}>
        <Button
          variant="quiet"
          onPress={() => (setup?.passwordReset ? setView('forgot') : explain(NO_MAIL))}
        >
          Forgot password
        </Button>
        <Button
          variant="quiet"
          onPress={() => (setup?.signUp ? setView('sign-up') : explain(NO_SIGN_UP))}
        >
          Sign up
        </Button>
      </div>
      {setup?.demo && <DemoButton />}
    </Splash>
  );
}

function ForgotPassword({ onBack }: { onBack: () => void }): ReactNode {
  const form = useForm({
    initial: { username: '' },
    fields: { username: { label: 'Login ID or e-mail', rules: 'required' } },
    async onSubmit(values) {
      const result = await api('POST', '/api/password-forgot', values);
      if (result.success) {
        setFlash('success', result.message);
        onBack();
      }
      return result;
    },
  });
  return (
    <Splash title="Forgot password" subtitle="We will mail you a link to choose a new one.">
      <Form form={form} guarded={false}>
        <TextField {...form.field('username')} autoComplete="username" autoFocus />
        <Button type="submit" variant="primary" isPending={form.submitting}>
          Send the link
        </Button>
        <Button variant="quiet" onPress={onBack}>
          Back
        </Button>
      </Form>
    </Splash>
  );
}
