import type { Instant } from '../../domain/time.ts';
import { read, type Actor, type ReadContext } from '../context.ts';
import type { Database } from '../db/database.ts';
import { findOrdersAnswer } from '../features/orders/search.ts';
import { lineChart, orderChart, salesReport } from '../features/reports/charts.ts';
import { reorderReport } from '../features/reports/reorder.ts';
import { tagReport } from '../features/reports/tags.ts';
import { velocityReport } from '../features/reports/velocity.ts';
import { channelHistoryAnswer } from '../features/sales-import/history.ts';
import { longPull } from '../features/sync/pull-answer.ts';
import { ok } from '../http/routes.ts';

function answering<Input>(
  query: (ctx: ReadContext, input: Input) => Promise<object>,
): (ctx: ReadContext, input: Input) => Promise<string> {
  return async (ctx, input) => JSON.stringify(ok(await query(ctx, input)));
}

/** Reads that take long enough to hold up other requests. Text and bytes cross between threads far faster than objects. */
const HEAVY_READS = {
  pull: longPull,
  channelHistory: channelHistoryAnswer,
  orderSearch: findOrdersAnswer,
  orderChart: answering(orderChart),
  lineChart: answering(lineChart),
  salesReport: answering(salesReport),
  tagReport: answering(tagReport),
  velocityReport: answering(velocityReport),
  reorderReport: answering(reorderReport),
};

export type HeavyReadName = keyof typeof HEAVY_READS;
export type HeavyReadInput<Name extends HeavyReadName> = Parameters<(typeof HEAVY_READS)[Name]>[1];
export type HeavyReadOutput<Name extends HeavyReadName = HeavyReadName> = Awaited<
  ReturnType<(typeof HEAVY_READS)[Name]>
>;

export interface HeavyRead {
  name: HeavyReadName;
  actor: Actor;
  now: Instant;
  input: HeavyReadInput<HeavyReadName>;
}

/** An error's code travels beside it, because a message between threads drops it. */
export type HeavyReadResult =
  { id: number; output: HeavyReadOutput } | { id: number; error: Error; code: string | undefined };

export function performRead(
  database: Database,
  { name, actor, now, input }: HeavyRead,
): Promise<HeavyReadOutput> {
  return read<HeavyReadOutput>({ database, clock: () => new Date(now) }, actor, (ctx) =>
    HEAVY_READS[name](ctx, input as never),
  );
}
