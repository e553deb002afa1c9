import { browserDevice, browserTransport, completeLogout } from '../offline/browser-device.ts';
import { browserStore, ownerOf } from '../offline/browser-store.ts';
import { drain } from '../offline/drain.ts';

/** Runs the same drain as the page. Throwing is how the browser is asked to try again later. */
export async function syncInBackground(): Promise<void> {
  if (!(await completeLogout(browserTransport())))
    throw new Error('The logout has not reached the server.');
  const signIn = await browserStore.get('signIn');
  if (!signIn || signIn.locked) return;

  const device = browserDevice(ownerOf(signIn));
  try {
    const { outcome, waiting } = await drain(device);
    const needsAPerson = outcome.kind === 'signed-out' || outcome.kind === 'wrong-user';
    if (waiting && !needsAPerson) throw new Error('Changes are still waiting.');
  } finally {
    device.db.close();
  }
}
