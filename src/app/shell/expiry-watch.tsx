import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { MINUTE_MS } from '../../domain/time.ts';
import { api, signInEnd } from '../api/client.ts';
import { FormActions } from '../forms/form.tsx';
import { setFlash } from '../state/flash.ts';
import { logOut, refreshSignIn } from '../state/session.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/overlays.tsx';

const WARNING_MS = 65_000;

const endsSoon = (): boolean =>
  signInEnd.atMs !== undefined && signInEnd.atMs - Date.now() < WARNING_MS;

/** Asks before an idle sign-in ends. While the server cannot be reached it never logs anyone out. */
export function ExpiryWatch(): ReactNode {
  const [asking, setAsking] = useState(false);

  const check = useEffectEvent(async () => {
    // Another tab may have kept the sign-in alive, so the server has the last word.
    const ending = endsSoon() && (await api('GET', '/api/session')).success && endsSoon();
    if (ending && asking) await logOut();
    else setAsking(ending);
  });
  useEffect(() => {
    const timer = setInterval(() => void check(), MINUTE_MS);
    return () => clearInterval(timer);
  }, []);

  async function stay(): Promise<void> {
    const result = await refreshSignIn();
    setAsking(false);
    if (result.success || result.code === 'unreachable') return;
    if (result.code !== 'not_signed_in') await logOut();
    setFlash('danger', 'Error keeping your session alive.', '/login');
  }

  return (
    asking && (
      <Dialog title="Are You Still Here?" onClose={() => void stay()}>
        <p>Your login session will be expiring soon.</p>
        <FormActions>
          <Button onPress={() => void logOut()}>Log Out</Button>
          <Button variant="primary" autoFocus onPress={() => void stay()}>
            Stay Here
          </Button>
        </FormActions>
      </Dialog>
    )
  );
}
