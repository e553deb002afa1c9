import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { KeyRound } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { browserStore } from '../../../offline/browser-store.ts';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { setFlash } from '../../state/flash.ts';
import { isInstalled } from '../../state/install.ts';
import { signInWith } from '../../state/session.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { logInWithPasskey } from './passkeys.ts';
import { longEnough } from './password-rule.ts';
import styles from './splash.module.css';

/** Hashed, so that a shared tablet keeps no list of login IDs. */
const hashOf = (loginId: string): string => bytesToHex(sha256(loginId.trim().toLowerCase()));

function rememberTwoFactor(loginId: string, used: boolean): Promise<void> {
  const hash = hashOf(loginId);
  return browserStore.update('twoFactorLogins', (known = []) => [
    ...known.filter((other) => other !== hash),
    ...(used ? [hash] : []),
  ]);
}

export function LoginForm(): ReactNode {
  const [asked, setAsked] = useState(false);
  const [knownToNeedCode, setKnownToNeedCode] = useState<string[]>();
  useEffect(() => {
    browserStore.get('twoFactorLogins').then(setKnownToNeedCode, console.warn);
  }, []);

  const form = useForm({
    initial: { username: '', password: '', code: '', remember: isInstalled() },
    force: true,
    fields: {
      username: { label: 'Login ID', rules: 'required' },
      password: { label: 'Password', rules: 'required', check: longEnough },
      code: { label: '2FA Code' },
      remember: { label: 'Keep this device signed in' },
    },
    async onSubmit(values) {
      const result = await signInWith('/api/login', values);
      if (result.success) await rememberTwoFactor(values.username, result.user.hasMfa);
      else if (result.code === 'mfa_required') {
        setAsked(true);
        form.set({ code: '' });
      } else form.set({ password: '' });
      return result;
    },
  });

  async function tryPasskey(): Promise<void> {
    const result = await logInWithPasskey(form.values.remember);
    if (!result.success) setFlash('danger', result.message);
  }

  function reset(): void {
    form.reset();
    setAsked(false);
  }

  return (
    <Form form={form} guarded={false}>
      <TextField {...form.field('username')} autoComplete="username" autoFocus />
      <TextField {...form.field('password')} type="password" autoComplete="current-password" />
      {(asked || knownToNeedCode?.includes(hashOf(form.values.username))) && (
        <TextField {...form.field('code')} autoComplete="one-time-code" autoFocus={asked} />
      )}
      <Checkbox {...form.field('remember')} />
      <div className={styles.buttons}>
        <Button type="submit" variant="primary" isPending={form.submitting}>
          Log In
        </Button>
        <Button onPress={reset}>Reset</Button>
        <Button icon={KeyRound} onPress={() => void tryPasskey()}>
          Log In with Your Passkey
        </Button>
      </div>
    </Form>
  );
}
