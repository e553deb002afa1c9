import { useEffect, useState, type ReactNode } from 'react';
import { MINUTE_MS } from '../domain/time.ts';
import { pushForEveryone } from '../offline/time-logger/browser-logger.ts';
import { accessTo, keyOf, storedEntry, type Access } from '../offline/time-logger/device-entry.ts';
import { Broken } from './broken.tsx';
import { runSyncLoop } from './logbook.ts';
import { PairingScreen } from './pairing-screen.tsx';
import { PinScreen } from './pin-screen.tsx';
import { Workspace } from './workspace.tsx';

const LOCK_AFTER_HIDDEN_MS = 5 * MINUTE_MS;

/** Shows the screen for the device's state of access. */
export function App(): ReactNode {
  const [access, setAccess] = useState<Access>();
  const [pairing, setPairing] = useState(false);
  const [fault, setFault] = useState<{ error: unknown }>();

  /** Also locks, because a token that a PIN has opened is held nowhere but in `access`. */
  function restore(): void {
    storedEntry
      .get()
      .then(accessTo)
      .then(setAccess, (error: unknown) => setFault({ error }));
  }
  useEffect(restore, []);

  const unlocked = access?.kind === 'authenticated' && access.hasPin;
  const usesPins = unlocked || access?.kind === 'pin-selection-required';
  useEffect(() => (unlocked ? afterLongAbsence(restore) : undefined), [unlocked]);
  useEffect(() => (usesPins ? sendWhileLocked() : undefined), [usesPins]);

  if (fault) return <Broken {...fault} />;
  if (!access) return null;
  if (pairing || access.kind === 'not-logged-in') {
    return (
      <PairingScreen
        needsPin={usesPins}
        onCancel={pairing ? () => setPairing(false) : undefined}
        onPaired={(paired) => {
          setAccess(paired);
          setPairing(false);
        }}
      />
    );
  }
  const pair = (): void => setPairing(true);
  if (access.kind === 'pin-selection-required')
    return <PinScreen people={access.people} onUnlocked={setAccess} onPair={pair} />;
  return (
    <Workspace
      key={keyOf(access.person)}
      {...access}
      onAccess={setAccess}
      onLock={restore}
      onPair={pair}
    />
  );
}

function afterLongAbsence(act: () => void): () => void {
  let hiddenAtMs = Infinity;
  function check(): void {
    if (document.hidden) hiddenAtMs = Date.now();
    else if (Date.now() - hiddenAtMs > LOCK_AFTER_HIDDEN_MS) act();
  }
  document.addEventListener('visibilitychange', check);
  return () => document.removeEventListener('visibilitychange', check);
}

/** Without Background Sync, somebody's changes would otherwise wait until they next gave their PIN. */
function sendWhileLocked(): () => void {
  return runSyncLoop({
    drain: async () =>
      (await pushForEveryone())
        ? { outcome: { kind: 'synced', reset: false }, waiting: false }
        : { outcome: { kind: 'unreachable' }, waiting: true },
    onOutcome: () => undefined,
  }).stop;
}
