import type { Instant } from '../../domain/time.ts';
import { read, type Actor } from '../context.ts';
import type { Database } from '../db/database.ts';
import { findOrdersAnswer } from '../features/orders/search.ts';
import { channelHistoryAnswer } from '../features/sales-import/history.ts';
import { pullAnswer } from '../features/sync/pull-answer.ts';

/** Reads that take long enough to hold up other requests. Each answers with JSON text. */
const HEAVY_READS = {
  pull: pullAnswer,
  channelHistory: channelHistoryAnswer,
  orderSearch: findOrdersAnswer,
};

export type HeavyReadName = keyof typeof HEAVY_READS;
export type HeavyReadInput<Name extends HeavyReadName> = Parameters<(typeof HEAVY_READS)[Name]>[1];

export interface HeavyRead {
  name: HeavyReadName;
  actor: Actor;
  now: Instant;
  input: HeavyReadInput<HeavyReadName>;
}

export type HeavyReadResult = { id: number; json: string } | { id: number; error: Error };

export function performRead(
  database: Database,
  { name, actor, now, input }: HeavyRead,
): Promise<string> {
  return read({ database, clock: () => new Date(now) }, actor, (ctx) =>
    HEAVY_READS[name](ctx, input as never),
  );
}
