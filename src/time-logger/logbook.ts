import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../domain/refusal.ts';
import { overlayEntries, type Activity, type TimeEntry } from '../domain/time-logs/entries.ts';
import type { TimeLogCommand, TimeLogCommandName } from '../domain/wire/time-log.ts';
import type { SyncOutcome } from '../offline/device.ts';
import type { QueuedChange, RejectedChange } from '../offline/outbox-db.ts';
import { enqueue, type NewChange } from '../offline/outbox.ts';
import { SyncLoop, type SyncLoopOptions } from '../offline/sync-loop.ts';
import { browserLogger } from '../offline/time-logger/browser-logger.ts';
import type { Person } from '../offline/time-logger/device-entry.ts';
import type { LoggerDb } from '../offline/time-logger/logger-db.ts';
import { drainLogger } from '../offline/time-logger/sync.ts';
import { nameOf } from './format.ts';
import { requestBackgroundSync } from './service-worker.ts';

type Change = NewChange<TimeLogCommand>;

interface Contents {
  /** Newest first, with the outbox laid over them. */
  entries: TimeEntry[];
  outbox: QueuedChange<TimeLogCommand>[];
  rejections: RejectedChange<TimeLogCommand>[];
}

export interface Logbook extends Contents {
  db: LoggerDb;
  outcome: SyncOutcome | undefined;
  /** Why the last change could not be stored on this device. */
  fault: string | undefined;
  /** True once the changes are on disk. */
  queue: (changes: readonly Change[]) => Promise<boolean>;
  syncNow: () => void;
}

const FAILURES: Record<TimeLogCommandName, string> = {
  'timeLog.create': 'Unknown error creating a time log task',
  'timeLog.update': 'Unknown error updating a time log task',
  'timeLog.delete': 'Unknown error deleting a time log task',
  'timeLog.markBilled': 'Unknown error marking tasks as billed',
};

export function changeTo(entry: Activity, command: TimeLogCommand): Change {
  return { label: nameOf(entry), command };
}

/** Syncs now, on the loop's timer, and whenever the network or the person comes back. */
export function runSyncLoop(options: SyncLoopOptions): { kick: () => void; stop: () => void } {
  const loop = new SyncLoop(options);
  const stopping = new AbortController();
  for (const event of ['online', 'visibilitychange'])
    addEventListener(event, loop.kick, { signal: stopping.signal });
  loop.kick();
  return {
    kick: loop.kick,
    stop: () => {
      stopping.abort();
      loop.stop();
    },
  };
}

function readContents(db: LoggerDb): Promise<Contents> {
  return db.transaction('r', db.tables, async () => {
    const outbox = await db.outbox.toArray();
    const pending = outbox.map(({ command }) => command);
    const entries = overlayEntries(await db.timeLogs.toArray(), pending);
    return { entries, outbox, rejections: await db.rejections.toArray() };
  });
}

/** A person's time, kept in step with the server for as long as it is shown. */
export function useLogbook({ owner, token, name }: Person): Logbook | undefined {
  const logger = useMemo(() => browserLogger(owner, token), [owner, token]);
  const { db, clock } = logger;
  const contents = useLiveQuery(() => readContents(db), [db]);
  const [outcome, setOutcome] = useState<SyncOutcome>();
  const [fault, setFault] = useState<string>();
  const kick = useRef<() => void>(undefined);

  useEffect(() => {
    const loop = runSyncLoop({ drain: () => drainLogger(logger), onOutcome: setOutcome });
    kick.current = loop.kick;
    // The browser may have given up on what an earlier visit left waiting.
    requestBackgroundSync();
    return loop.stop;
  }, [logger]);

  function syncNow(): void {
    kick.current?.();
    requestBackgroundSync();
  }

  async function queue(changes: readonly Change[]): Promise<boolean> {
    try {
      await enqueue(db, clock, name, changes);
    } catch (error) {
      const failure = FAILURES[changes.at(-1)?.command.name ?? 'timeLog.create'];
      setFault(messageOf(error) || failure);
      return false;
    }
    setFault(undefined);
    syncNow();
    return true;
  }

  return contents && { ...contents, db, outcome, fault, queue, syncNow };
}
