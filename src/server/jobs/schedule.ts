import { HOUR_MS } from '../../domain/time.ts';
import { backUpDaily } from '../backups/automatic.ts';
import { isDatabaseUnavailable } from '../db/unavailable.ts';
import { deleteExpiredSessions } from '../features/auth/sessions.ts';
import { queueDueChannelWork } from '../features/channels/due-work.ts';
import { queueDueSweeps } from '../features/channels/sweep.ts';
import { pruneUploads } from '../features/imports/uploads.ts';
import { eraseDueBuyerData } from '../features/orders/erase-due.ts';
import { releaseDueOrders } from '../features/orders/release-due.ts';
import { pruneQuotes } from '../features/shipping/quotes.ts';
import { queueDuePayments } from '../features/shipping/settle.ts';
import { pruneTombstones } from '../features/sync/tombstones.ts';
import { pruneRateBuckets } from '../http/shared-rate-limits.ts';
import type { Services } from '../services.ts';
import { whenAborted } from '../signals.ts';
import { pruneHistory } from './prune-history.ts';

interface Chore {
  everyMs: number;
  run: (services: Services) => Promise<void>;
}

/** Runs `work` now and then again `everyMs` after each run ends. Returns what stops it. */
export function repeat(
  everyMs: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let running = Promise.resolve();

  function turn(): void {
    running = work()
      .catch(onError)
      .then(() => {
        if (!stopped) timer = setTimeout(turn, everyMs);
      });
  }
  turn();

  return () => {
    stopped = true;
    clearTimeout(timer);
    return running;
  };
}

/** One server does the chores, and the others wait to take its place. Returns what stops this one. */
export function startChores(services: Services): () => Promise<void> {
  const { peers, timing, log } = services;
  const stopping = new AbortController();
  const stopWaiting = repeat(
    timing.tickMs,
    () => peers.exclusively('chores', (until) => doChores(services, until), stopping.signal),
    (error) => {
      if (!stopping.signal.aborted && !isDatabaseUnavailable(error))
        log.error({ err: error }, 'could not take up the chores');
    },
  );
  return () => {
    stopping.abort();
    return stopWaiting();
  };
}

async function doChores(services: Services, until: AbortSignal): Promise<void> {
  const { tickMs } = services.timing;
  const chores: Chore[] = [
    { everyMs: tickMs, run: queueDueChannelWork },
    { everyMs: tickMs, run: releaseDueOrders },
    { everyMs: tickMs, run: queueDuePayments },
    { everyMs: 10 * tickMs, run: queueDueSweeps },
    { everyMs: HOUR_MS, run: deleteExpiredSessions },
    { everyMs: HOUR_MS, run: pruneTombstones },
    { everyMs: HOUR_MS, run: pruneUploads },
    { everyMs: HOUR_MS, run: pruneQuotes },
    { everyMs: HOUR_MS, run: pruneHistory },
    { everyMs: HOUR_MS, run: pruneRateBuckets },
    { everyMs: HOUR_MS, run: eraseDueBuyerData },
    { everyMs: HOUR_MS, run: backUpDaily },
  ];
  const stops = chores.map(({ everyMs, run }) =>
    repeat(
      everyMs,
      () => run(services),
      (error) => {
        const level = isDatabaseUnavailable(error) ? 'warn' : 'error';
        services.log[level]({ err: error, chore: run.name }, 'chore failed');
      },
    ),
  );
  await whenAborted(until);
  await Promise.all(stops.map((stop) => stop()));
}
