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
import { pruneHistory } from './prune-history.ts';
import type { ClaimedTick, Schedule } from './queue.ts';
import { repeat } from './repeat.ts';

interface Chores extends Schedule {
  chores: ((services: Services) => Promise<void>)[];
}

function schedulesOf({ timing: { tickMs } }: Services): Chores[] {
  return [
    {
      name: 'due-work',
      everyMs: tickMs,
      chores: [queueDueChannelWork, releaseDueOrders, queueDuePayments],
    },
    { name: 'sweeps', everyMs: 10 * tickMs, chores: [queueDueSweeps] },
    {
      name: 'housekeeping',
      everyMs: HOUR_MS,
      chores: [
        deleteExpiredSessions,
        pruneTombstones,
        pruneUploads,
        pruneQuotes,
        pruneHistory,
        pruneRateBuckets,
        eraseDueBuyerData,
        backUpDaily,
      ],
    },
  ];
}

/** Every server offers each tick, and the one that claims it does its chores. Returns what stops this one. */
export function startChores(
  services: Services,
  schedules = schedulesOf(services),
): () => Promise<void> {
  const { jobs, peers, timing, log } = services;
  const stopping = new AbortController();
  const running = new Map<string, Promise<void>>();

  function report(error: unknown): void {
    if (!isDatabaseUnavailable(error)) log.error({ err: error }, 'could not keep the schedules');
  }

  async function run({ schedule, complete, handBack }: ClaimedTick): Promise<void> {
    const chores = schedules.find(({ name }) => name === schedule)?.chores ?? [];
    try {
      // Another server may still be at work on an earlier tick.
      await peers.exclusively(
        `schedule:${schedule}`,
        () => doChores(services, chores),
        stopping.signal,
      );
    } catch (error) {
      if (stopping.signal.aborted) return handBack();
      throw error;
    }
    await complete();
  }

  async function claim(): Promise<void> {
    for (const tick of await jobs.claimTicks(schedules)) {
      const { schedule } = tick;
      // Ticks do not pile up behind a slow one.
      if (running.has(schedule)) await tick.complete();
      else
        running.set(
          schedule,
          run(tick)
            .catch(report)
            .finally(() => running.delete(schedule)),
        );
    }
  }

  const stopClaiming = repeat(timing.tickMs, claim, report);
  return async () => {
    stopping.abort();
    await stopClaiming();
    await Promise.all(running.values());
  };
}

async function doChores(services: Services, chores: Chores['chores']): Promise<void> {
  await Promise.all(
    chores.map((chore) =>
      chore(services).catch((error: unknown) => {
        const level = isDatabaseUnavailable(error) ? 'warn' : 'error';
        services.log[level]({ err: error, chore: chore.name }, 'chore failed');
      }),
    ),
  );
}
