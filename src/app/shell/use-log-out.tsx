import { useState, type ReactNode } from 'react';
import { countUnsentBy } from '../../offline/other-users.ts';
import { countOf } from '../format.ts';
import { logOut, useSession } from '../state/session.ts';
import { Confirm } from '../ui/confirm.tsx';

/** Logs out, but asks first if changes are unsent. The caller shows `warning`. */
export function useLogOut(): { start: () => void; warning: ReactNode } {
  const state = useSession();
  const [waiting, setWaiting] = useState(0);

  async function start(): Promise<void> {
    const count = 'signIn' in state ? await countUnsentBy(state.signIn.user.uuid) : 0;
    if (count > 0) setWaiting(count);
    else await logOut();
  }

  return {
    start: () => void start(),
    warning: waiting > 0 && (
      <Confirm
        title={`${countOf(waiting, 'change')} not sent yet`}
        confirmLabel="Log out anyway"
        cancelLabel="Stay"
        onConfirm={logOut}
        onClose={() => setWaiting(0)}
      >
        Unsent changes stay on this device, and reach the server only when you log in here again.
      </Confirm>
    ),
  };
}
