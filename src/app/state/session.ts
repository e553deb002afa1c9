import { proxy, ref, useSnapshot } from 'valtio';
import { readPermissionBlob } from '../../domain/accounts/permission-blob.ts';
import { DAY_MS, MINUTE_MS } from '../../domain/time.ts';
import type { AuthState, SetupState, SignedIn } from '../../domain/wire/auth.ts';
import { completeLogout } from '../../offline/browser-device.ts';
import { browserStore, ownerOf, type StoredSignIn } from '../../offline/browser-store.ts';
import { deviceDbName } from '../../offline/device-db.ts';
import { clearMirrors, takeOverBrowser } from '../../offline/other-users.ts';
import { api, transport, type Result } from '../api/client.ts';
import { Workspace } from '../data/workspace.ts';
import { appEvents } from './app-events.ts';
import { setFlash } from './flash.ts';
import { toasts } from './toasts.ts';

/** How long the last confirmed sign-in holds while the server cannot be reached. */
const OFFLINE_GRACE_MS = 7 * DAY_MS;
const ACTIVITY_REPORT_MS = 5 * MINUTE_MS;

const FAREWELLS = {
  'logged-out':
    'You have successfully logged out. Please close this browser window/tab to protect your account.',
  expired: 'Your login has ended. Any unsent changes are kept, and are sent when you log in again.',
};

export type SessionState =
  | { kind: 'starting' }
  | { kind: 'signed-out' }
  | { kind: 'choosing-account'; signIn: AuthState }
  | { kind: 'signed-in'; signIn: SignedIn; workspace: Workspace };

const session = proxy({ state: ref<SessionState>({ kind: 'starting' }) });

export function useSession(): SessionState {
  return useSnapshot(session).state;
}

/** All tabs share one cookie, so each tells the others when the stored sign-in has changed. */
const otherTabs = new BroadcastChannel('packhouse:session');
let lastCheckedAtMs = 0;
/** Rises with each logout, so that an answer which was already on its way does not undo it. */
let departures = 0;

/** The one place that closes workspaces. */
function become(next: SessionState): void {
  const current = session.state;
  if (
    current.kind === 'signed-in' &&
    (next.kind !== 'signed-in' || next.workspace !== current.workspace)
  ) {
    current.workspace.close();
    // An Undo must not outlive the person whom it was offered to.
    toasts.shown = [];
  }
  session.state = ref(next);
}

function enter(signIn: SignedIn): void {
  const current = session.state;
  const same =
    current.kind === 'signed-in' && current.workspace.db.name === deviceDbName(ownerOf(signIn))
      ? current
      : undefined;
  const permissions = readPermissionBlob(
    signIn.account.pid,
    signIn.user.uuid,
    same?.signIn.account.permissions,
  );
  const workspace = same?.workspace ?? new Workspace(ownerOf(signIn));
  become({
    kind: 'signed-in',
    signIn: { ...signIn, account: { ...signIn.account, permissions } },
    workspace,
  });
}

/** Takes over another tab's sign-in. The screen stays, so a change of account must not go unseen. */
function follow(signIn: SignedIn): void {
  const current = session.state;
  if (current.kind === 'signed-in' && current.signIn.account.uuid !== signIn.account.uuid)
    setFlash('warning', `Another tab has switched to ${signIn.account.name}, and so has this one.`);
  enter(signIn);
}

function leave(why: keyof typeof FAREWELLS): void {
  departures += 1;
  setFlash('warning', FAREWELLS[why], '/login');
  become({ kind: 'signed-out' });
}

function isUsable(stored: StoredSignIn | undefined): stored is StoredSignIn & { locked: false } {
  return (
    stored !== undefined && !stored.locked && Date.now() - stored.confirmedAtMs < OFFLINE_GRACE_MS
  );
}

async function adopt({ user, account, accounts }: AuthState): Promise<void> {
  if (account === null) {
    await browserStore.update('signIn', (stored) => stored && { ...stored, locked: true });
    become({ kind: 'choosing-account', signIn: { user, account, accounts } });
    return;
  }
  const signIn = { user, account, accounts };
  try {
    await takeOverBrowser(ownerOf(signIn));
    await browserStore.set('signIn', { ...signIn, confirmedAtMs: Date.now(), locked: false });
    otherTabs.postMessage('changed');
  } finally {
    enter(signIn);
  }
}

/** Asks the server who is signed in, which also counts as that person's activity. */
export async function refreshSignIn(): Promise<Result<AuthState>> {
  lastCheckedAtMs = Date.now();
  const departuresBefore = departures;
  const result = await api<AuthState>('GET', '/api/auth');
  if (result.success && departures === departuresBefore) await adopt(result);
  return result;
}

export async function restoreSession(): Promise<void> {
  listen();
  const stored = await browserStore.get('signIn').catch(() => undefined);
  // The app opens at once, network or not. The server is asked after the first sync has reached it.
  if (isUsable(stored)) {
    enter(stored);
    return;
  }

  const mayAsk = await completeLogout(transport);
  const setup = mayAsk
    ? await api<SetupState>('GET', '/api/setup', undefined, { timeoutMs: 10_000 })
    : undefined;
  if (!(setup?.success && setup.signedIn && (await refreshSignIn()).success))
    become({ kind: 'signed-out' });
}

function listen(): void {
  appEvents.on('signed-out', () => void lock());
  appEvents.on('sign-in-changed', () => void refreshSignIn());
  appEvents.on('sign-in-confirmed', () => void noteConfirmed());

  otherTabs.onmessage = async () => {
    const stored = await browserStore.get('signIn');
    if (isUsable(stored)) follow(stored);
    else if (session.state.kind !== 'signed-out') leave(stored ? 'expired' : 'logged-out');
  };
  addEventListener('online', () => void completeLogout(transport));

  // Browsing the mirror makes no calls, so the server would take a busy person for an idle one.
  function reportActivity(): void {
    if (session.state.kind === 'signed-in' && Date.now() - lastCheckedAtMs > ACTIVITY_REPORT_MS)
      void refreshSignIn();
  }
  for (const activity of ['pointerdown', 'keydown'])
    addEventListener(activity, reportActivity, { capture: true, passive: true });
}

async function noteConfirmed(): Promise<void> {
  if (lastCheckedAtMs === 0) {
    await refreshSignIn();
    return;
  }
  const stored = await browserStore.get('signIn');
  if (stored && Date.now() - stored.confirmedAtMs < ACTIVITY_REPORT_MS) return;
  await browserStore.update(
    'signIn',
    (signIn) => signIn && { ...signIn, confirmedAtMs: Date.now() },
  );
}

/** The mirror and the outbox stay, shut, for when the same user returns. */
async function lock(): Promise<void> {
  if (!('signIn' in session.state)) return;
  leave('expired');
  await browserStore.update('signIn', (signIn) => signIn && { ...signIn, locked: true });
  otherTabs.postMessage('changed');
}

/** Makes a call that signs somebody in, such as login, and opens their workspace if it succeeds. */
export async function signInWith(path: string, body: object): Promise<Result<AuthState>> {
  await completeLogout(transport);
  const result = await api<AuthState>('POST', path, body);
  if (result.success) {
    // Signing in has ended the old sign-in, so a logout still pending would now end the new one.
    await browserStore.delete('logoutPending');
    lastCheckedAtMs = Date.now();
    await adopt(result);
  }
  return result;
}

export async function chooseAccount(uuid: string): Promise<Result<object>> {
  const result = await api('PUT', '/api/set-account', { uuid });
  return result.success ? refreshSignIn() : result;
}

/** Works offline too: the server is told as soon as it can be reached. Unsent changes are kept. */
export async function logOut(): Promise<void> {
  const state = session.state;
  departures += 1;
  await browserStore.set('logoutPending', true);
  await browserStore.delete('signIn');
  await clearMirrors();
  leave('logged-out');
  otherTabs.postMessage('changed');
  if (!(await completeLogout(transport)) && state.kind === 'signed-in')
    state.workspace.requestBackgroundSync();
}
