import { sql } from 'kysely';
import { groupBy, sumOf } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import { earlier, later } from '../../../domain/time.ts';
import type { ChannelHistory } from '../../../domain/wire/import.ts';
import { can, type ReadContext } from '../../context.ts';
import { ok } from '../../http/routes.ts';
import { loadMetricsChannel } from './channels.ts';

const BEST_SELLERS = 10;
const MAX_UNMATCHED = 5000;

/** The answer about a metrics channel, as JSON text. It sums all of the channel's lines, so it is a heavy read. */
export async function channelHistoryAnswer(
  ctx: ReadContext,
  { id }: { id: number },
): Promise<string> {
  const channel = await loadMetricsChannel(ctx, id);
  const { fn } = ctx.db;
  const all = ctx.db
    .selectFrom('sales_lines')
    .where('channel_id', '=', id)
    .where('is_cancelled', '=', 0);
  const counted = all.where('order_id', 'is', null);
  const units = fn.sum<number>('sales_lines.quantity').as('quantity');
  const month = sql<string>`substr(day, 1, 7)`;

  const months = await counted
    .select([
      month.as('month'),
      'currency',
      units,
      fn.countAll<number>().as('lines'),
      fn.sum<number>('total').as('total'),
    ])
    .select((eb) => [eb.fn.min('day').as('first'), eb.fn.max('day').as('last')])
    .groupBy([month, 'currency'])
    .orderBy(month, 'desc')
    .orderBy('currency')
    .execute();
  const bestSellers = await counted
    .innerJoin('products', 'products.id', 'product_id')
    .select(['products.id as product_id', 'products.sku', 'products.title', units])
    .groupBy('products.id')
    .orderBy(fn.sum('sales_lines.quantity'), 'desc')
    .limit(BEST_SELLERS)
    .execute();
  const unmatched = await counted
    .where('product_id', 'is', null)
    .select((eb) => [eb.fn.max('sku').as('sku'), eb.fn.max('title').as('title'), units])
    .groupBy(['sku_key', sql`case when sku_key is null then title end`])
    .orderBy(fn.sum('sales_lines.quantity'), 'desc')
    .execute();
  const ordered = await all
    .where('order_id', 'is not', null)
    .select(fn.countAll<number>().as('lines'))
    .executeTakeFirstOrThrow();

  const figures = (currency: string, own: typeof months): ChannelHistory['totals'][number] => ({
    currency,
    lines: sumOf(own, ({ lines }) => lines),
    quantity: sumOf(own, ({ quantity }) => quantity),
    value: can(ctx, 'ValueView')
      ? formatMoney(own.reduce((sum, { total }) => sum + BigInt(total), 0n))
      : undefined,
  });
  const history: ChannelHistory = {
    channel,
    first_day: months.length > 0 ? months.map(({ first }) => first).reduce(earlier) : null,
    last_day: months.length > 0 ? months.map(({ last }) => last).reduce(later) : null,
    totals: Array.from(
      groupBy(months, ({ currency }) => currency),
      ([currency, own]) => figures(currency, own),
    ),
    months: months.map((own) => ({ month: own.month, ...figures(own.currency, [own]) })),
    orderedLines: ordered.lines,
    bestSellers: can(ctx, 'ProductView') ? bestSellers : [],
    unmatched: unmatched.slice(0, MAX_UNMATCHED),
    unmatchedCount: unmatched.length,
  };
  return JSON.stringify(ok(history));
}
