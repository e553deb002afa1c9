import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Badge, type Tone } from '../app/ui/badge.tsx';
import { Banner } from '../app/ui/banner.tsx';
import { Button } from '../app/ui/button.tsx';
import { Inline } from '../app/ui/layout.tsx';
import type { TimeLogCommandName } from '../domain/wire/time-log.ts';
import type { SyncOutcome } from '../offline/device.ts';
import { discardEntry, QUEUED, setEntryState, unsent } from '../offline/outbox.ts';
import type { Logbook } from './logbook.ts';

const Confirm = lazy(async () => ({ default: (await import('../app/ui/confirm.tsx')).Confirm }));

const STATES: Record<SyncOutcome['kind'], [word: string, tone: Tone]> = {
  synced: ['Online', 'success'],
  unreachable: ['Offline', 'warning'],
  failing: ['Not syncing', 'danger'],
  'signed-out': ['Not paired', 'danger'],
  'wrong-user': ['Not paired', 'danger'],
};

const UNDONE: Record<TimeLogCommandName, string> = {
  'timeLog.create': 'was not logged',
  'timeLog.update': 'was not changed',
  'timeLog.delete': 'was not deleted',
  'timeLog.markBilled': 'was not marked as billed',
};

export function SyncBadge({ logbook: { outcome, outbox } }: { logbook: Logbook }): ReactNode {
  const [word, tone] = outcome ? STATES[outcome.kind] : (['Connecting', 'neutral'] as const);
  const waiting = unsent(outbox).length;
  return (
    <output aria-label="Sync">
      <Badge tone={tone}>{waiting > 0 ? `${word}, ${waiting} waiting` : word}</Badge>
    </output>
  );
}

/** Whatever stands between this person's changes and the server, and needs them to act. */
export function SyncNotices({
  logbook,
  onPair,
}: {
  logbook: Logbook;
  onPair: () => void;
}): ReactNode {
  const { db, outcome, fault, outbox, rejections } = logbook;
  return (
    <>
      {fault !== undefined && (
        <Banner tone="danger" title="This device could not save that">
          {fault}
        </Banner>
      )}
      {outcome?.kind === 'failing' && <Banner tone="warning">{outcome.message}</Banner>}
      {(outcome?.kind === 'signed-out' || outcome?.kind === 'wrong-user') && (
        <Banner
          tone="warning"
          title="This token has been revoked"
          action={<Button onPress={onPair}>Pair again</Button>}
        >
          Your time stays on this device, and is sent once you have paired it again.
        </Banner>
      )}
      {rejections.map(({ id, label, command, message }) => (
        <Banner
          key={id}
          tone="danger"
          title={`${label} ${UNDONE[command.name]}`}
          action={<Button onPress={() => void db.rejections.delete(id)}>Dismiss</Button>}
        >
          {message}
        </Banner>
      ))}
      {outbox.map((change) => (
        <StuckNotice key={change.id} logbook={logbook} change={change} />
      ))}
    </>
  );
}

function StuckNotice({
  logbook: { db, syncNow },
  change: { id, label, state },
}: {
  logbook: Logbook;
  change: Logbook['outbox'][number];
}): ReactNode {
  const [discarding, setDiscarding] = useState(false);
  if (state.kind !== 'stuck') return null;
  const action = (
    <Inline>
      <Button onPress={() => void setEntryState(db, id, QUEUED).then(syncNow)}>Retry</Button>
      <Button variant="danger" onPress={() => setDiscarding(true)}>
        Discard
      </Button>
    </Inline>
  );
  return (
    <>
      <Banner tone="danger" title={`A change to ${label} is stuck`} action={action}>
        {state.message}
      </Banner>
      {discarding && (
        <Suspense>
          <Confirm
            title="Discard this change?"
            confirmLabel="Discard change"
            onConfirm={() => discardEntry(db, id).then(syncNow)}
            onClose={() => setDiscarding(false)}
          >
            It will never reach the server, and any time that it logs for {label} is lost.
          </Confirm>
        </Suspense>
      )}
    </>
  );
}
