import { proxy, ref, useSnapshot } from 'valtio';
import { DAY_MS, MINUTE_MS } from '../../domain/time.ts';
import type { SetupState, SignedIn } from '../../domain/wire/auth.ts';
import { completeLogout } from '../../offline/browser-device.ts';
import { browserStore, ownerOf, type StoredSignIn } from '../../offline/browser-store.ts';
import { deviceDbName } from '../../offline/device-db.ts';
import { clearMirrorOf, takeOverBrowser } from '../../offline/other-users.ts';
import { api, transport, type Result } from '../api/client.ts';
import { Workspace } from '../data/workspace.ts';
import { appEvents } from './app-events.ts';

/** How long the last confirmed sign-in holds while the server cannot be reached. */
const OFFLINE_GRACE_MS = 7 * DAY_MS;
const ACTIVITY_REPORT_MS = 5 * MINUTE_MS;

export type SessionState =
  | { kind: 'starting' }
  | { kind: 'signed-out'; why?: 'logged-out' | 'expired' }
  | { kind: 'signed-in'; signIn: SignedIn; workspace: Workspace };

const session = proxy({ state: ref<SessionState>({ kind: 'starting' }) });

export function useSession(): SessionState {
  return useSnapshot(session).state;
}

/** All tabs share one cookie, so each tells the others when the stored sign-in has changed. */
const otherTabs = new BroadcastChannel('packhouse:session');
let lastCheckedAtMs = 0;

/** The one place that opens and closes workspaces. */
function show(next: SignedIn | Extract<SessionState, { kind: 'signed-out' }>): void {
  const current = session.state.kind === 'signed-in' ? session.state.workspace : undefined;
  const kept =
    'user' in next && current?.db.name === deviceDbName(ownerOf(next)) ? current : undefined;
  if (!kept) current?.close();
  session.state = ref<SessionState>(
    'user' in next
      ? { kind: 'signed-in', signIn: next, workspace: kept ?? new Workspace(ownerOf(next)) }
      : next,
  );
}

function isUsable(stored: StoredSignIn | undefined): stored is StoredSignIn {
  return (
    stored !== undefined && !stored.locked && Date.now() - stored.confirmedAtMs < OFFLINE_GRACE_MS
  );
}

async function adopt({ user, account, accounts }: SignedIn): Promise<void> {
  const signIn = { user, account, accounts };
  try {
    await takeOverBrowser(ownerOf(signIn));
    await browserStore.set('signIn', { ...signIn, confirmedAtMs: Date.now(), locked: false });
    otherTabs.postMessage('changed');
  } finally {
    show(signIn);
  }
}

/** Asks the server who is signed in, which also counts as that person's activity. */
async function check(): Promise<boolean> {
  lastCheckedAtMs = Date.now();
  const before: object = session.state;
  const result = await api<SignedIn>('GET', '/api/auth');
  const loggedOutMeanwhile = session.state !== before && session.state.kind === 'signed-out';
  if (result.success && !loggedOutMeanwhile) await adopt(result);
  return result.success;
}

export async function restoreSession(): Promise<void> {
  listen();
  const stored = await browserStore.get('signIn').catch(() => undefined);
  if (isUsable(stored)) {
    // The app opens at once, network or not. The server is asked after the first sync has reached it.
    show(stored);
    return;
  }
  const setup = (await completeLogout(transport))
    ? await api<SetupState>('GET', '/api/setup', undefined, { timeoutMs: 10_000 })
    : undefined;
  if (!(setup?.success && setup.signedIn && (await check()))) show({ kind: 'signed-out' });
}

function listen(): void {
  appEvents.on('signed-out', () => void lock());
  appEvents.on('sign-in-changed', () => void check());
  appEvents.on('sign-in-confirmed', () => void noteConfirmed());

  otherTabs.onmessage = async () => {
    const stored = await browserStore.get('signIn');
    if (isUsable(stored)) show(stored);
    else show({ kind: 'signed-out', why: stored ? 'expired' : 'logged-out' });
  };
  addEventListener('online', () => void completeLogout(transport));

  // Browsing the mirror makes no calls, so the server would take a busy person for an idle one.
  for (const activity of ['pointerdown', 'keydown']) {
    addEventListener(
      activity,
      () => {
        if (session.state.kind === 'signed-in' && Date.now() - lastCheckedAtMs > ACTIVITY_REPORT_MS)
          void check();
      },
      { capture: true, passive: true },
    );
  }
}

async function noteConfirmed(): Promise<void> {
  if (lastCheckedAtMs === 0) await check();
  else {
    const stored = await browserStore.get('signIn');
    if (stored && Date.now() - stored.confirmedAtMs < ACTIVITY_REPORT_MS) return;
    await browserStore.update(
      'signIn',
      (signIn) => signIn && { ...signIn, confirmedAtMs: Date.now() },
    );
  }
}

/** The mirror and the outbox stay, shut, for when the same user returns. */
async function lock(): Promise<void> {
  if (session.state.kind !== 'signed-in') return;
  show({ kind: 'signed-out', why: 'expired' });
  await browserStore.update('signIn', (signIn) => signIn && { ...signIn, locked: true });
  otherTabs.postMessage('changed');
}

/** Makes a call that signs somebody in, such as login, and opens their workspace if it succeeds. */
export async function signInWith(path: string, body: object): Promise<Result<SignedIn>> {
  await completeLogout(transport);
  const result = await api<SignedIn>('POST', path, body);
  if (result.success) {
    // Signing in has ended the old sign-in, so a logout still pending would now end the new one.
    await browserStore.delete('logoutPending');
    lastCheckedAtMs = Date.now();
    await adopt(result);
  }
  return result;
}

/** Works offline too: the server is told as soon as it can be reached. Unsent changes are kept. */
export async function logOut(): Promise<void> {
  if (session.state.kind !== 'signed-in') return;
  const { signIn, workspace } = session.state;
  await browserStore.set('logoutPending', true);
  await browserStore.delete('signIn');
  await clearMirrorOf(ownerOf(signIn));
  show({ kind: 'signed-out', why: 'logged-out' });
  otherTabs.postMessage('changed');
  if (!(await completeLogout(transport))) workspace.requestBackgroundSync();
}
