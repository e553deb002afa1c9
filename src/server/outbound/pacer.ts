import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Clock } from '../../domain/time.ts';
import type { Rate } from '../connectors/tools.ts';
import type { Db } from '../db/database.ts';

/** A long wait looks at the clock this often, since a clock can jump. */
const GLANCE_MS = 200;

export async function waitUntil(clock: Clock, endMs: number, signal?: AbortSignal): Promise<void> {
  for (let leftMs; (leftMs = endMs - clock().getTime()) > 0;)
    await setTimeout(Math.min(leftMs, GLANCE_MS), undefined, { signal });
}

/** Token buckets. Each is one figure: the time at which it will be full again. */
export interface Pacer {
  /** Books a call's place in the queue, and gives the time from which it may be made. */
  book: (bucket: string, rate: Rate, nowMs: number) => Promise<number>;
}

/** Takes one call's worth from a bucket, and gives when it will be full again. */
type Draw = (bucket: string, unitMs: number, nowMs: number) => number | Promise<number>;

function pacerOver(draw: Draw): Pacer {
  return {
    async book(bucket, { perSecond, burst }, nowMs) {
      const unitMs = Math.ceil(1000 / perSecond);
      return Math.max(nowMs, (await draw(bucket, unitMs, nowMs)) - burst * unitMs);
    },
  };
}

/** For a server that is alone, and so need not write to disk before each call. */
export function memoryPacer(): Pacer {
  const buckets = new Map<string, number>();
  return pacerOver((bucket, unitMs, nowMs) => {
    const fullAtMs = Math.max(buckets.get(bucket) ?? 0, nowMs) + unitMs;
    buckets.set(bucket, fullAtMs);
    return fullAtMs;
  });
}

/** For the servers on a PostgreSQL database, which a platform counts as one. */
export function sharedPacer(db: Db): Pacer {
  return pacerOver(async (bucket, unitMs, nowMs) => {
    const later = sql<number>`greatest(rate_buckets.until_ms, ${nowMs}) + ${unitMs}`;
    const { until_ms } = await db
      .insertInto('rate_buckets')
      .values({ key: `pace/${bucket}`, until_ms: nowMs + unitMs })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ until_ms: later }))
      .returning('until_ms')
      .executeTakeFirstOrThrow();
    return until_ms;
  });
}
