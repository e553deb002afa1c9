import { groupBy, unique } from '../../../domain/collections.ts';
import { addDays, Calendar, lengthOf } from '../../../domain/days.ts';
import {
  daysOfCover,
  paceOver,
  perDay,
  sellingDays,
  trendOf,
  type Pace,
  type ProductDays,
} from '../../../domain/reports/velocity.ts';
import { flatten } from '../../../domain/stock/packs.ts';
import type { VelocityReport } from '../../../domain/wire/report.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { productRows } from '../products/queries.ts';
import { loadRecipes } from '../stock/packs.ts';
import type { Period } from './period.ts';
import { firstSaleDay, productsSoldBefore, unitsByProductAndDay } from './sales.ts';

export interface Paced {
  product: Row<'products'>;
  pace: Pace;
  /** Over as many days just before the period. */
  before: Pace;
}

/** Every product that sold in the period or the one before it. */
export async function pacesIn(ctx: ReadContext, period: Period): Promise<Paced[]> {
  const length = lengthOf(period);
  const both = { start: addDays(period.start, -length), end: period.end };
  const calendar = new Calendar(both, period.timezone);
  const daysSoFar = Math.max(0, Math.min(calendar.days.length, calendar.indexAt(ctx.now) + 1));

  const soldBy = await unitsSold(ctx, calendar);
  const products = await productRows(ctx, [...soldBy.keys()]);
  const changesOf = await changesSince(ctx, calendar, [...soldBy.keys()]);
  const recordsFrom = await firstSaleDay(ctx, calendar);
  const young = [...products.values()].filter(({ created_at }) => created_at >= calendar.from);
  const soldBefore = await productsSoldBefore(
    ctx,
    calendar,
    young.map(({ id }) => id),
  );

  return Array.from(products.values(), (product) => {
    const sold = soldBy.get(product.id) ?? new Map<number, number>();
    const known = {
      sold,
      quantity: product.quantity,
      changes: changesOf.get(product.id) ?? [],
      ledgerFrom: calendar.indexAt(product.created_at),
      soldBefore: soldBefore.has(product.id),
    };
    const selling = sellingDays(known, daysSoFar, recordsFrom);
    return {
      product,
      pace: paceOver(sold, selling, [length, 2 * length]),
      before: paceOver(sold, selling, [0, length]),
    };
  });
}

/** By product and day, with a pack's sales credited to its components. */
async function unitsSold(
  ctx: ReadContext,
  calendar: Calendar,
): Promise<Map<number, Map<number, number>>> {
  const sales = await unitsByProductAndDay(ctx, calendar);
  const recipes = await loadRecipes(ctx, unique(sales.map(({ product_id }) => product_id)));
  const sold = new Map<number, Map<number, number>>();
  for (const [soldId, own] of groupBy(sales, ({ product_id }) => product_id)) {
    for (const [id, perPack] of flatten(soldId, recipes)) {
      const days = sold.get(id) ?? new Map<number, number>();
      for (const { day, units } of own) days.set(day, (days.get(day) ?? 0) + units * perPack);
      sold.set(id, days);
    }
  }
  return sold;
}

async function changesSince(
  ctx: ReadContext,
  calendar: Calendar,
  productIds: readonly number[],
): Promise<Map<number, ProductDays['changes']>> {
  const movements = await inBatches(productIds, (ids) =>
    ctx.db
      .selectFrom('stock_movements')
      .select(['product_id', 'at', 'on_hand_delta', 'reserved_delta'])
      .where('product_id', 'in', ids)
      .where('at', '>=', calendar.from)
      .orderBy('at', 'desc')
      .orderBy('id', 'desc')
      .execute(),
  );
  const changes = movements.map(({ product_id, at, on_hand_delta, reserved_delta }) => ({
    product_id,
    day: calendar.indexAt(at),
    delta: on_hand_delta - reserved_delta,
  }));
  return groupBy(changes, ({ product_id }) => product_id);
}

const rounded = (pace: Pace): number => Math.round(perDay(pace) * 1000) / 1000;

type VelocityRow = VelocityReport['products'][number];

export function showPace({
  product: { id, sku, title, quantity, incoming },
  pace,
}: Pick<Paced, 'product' | 'pace'>): Omit<
  VelocityRow,
  'per_day_before' | 'trend_percent' | 'days_of_cover'
> {
  return {
    ...{ product_id: id, sku, title, quantity, incoming },
    ...{ units: pace.units, days_in_stock: pace.days, per_day: rounded(pace) },
  };
}

export async function velocityReport(ctx: ReadContext, period: Period): Promise<VelocityReport> {
  const products = (await pacesIn(ctx, period)).map(({ product, pace, before }) => ({
    ...showPace({ product, pace }),
    per_day_before: rounded(before),
    trend_percent: trendOf(pace, before),
    days_of_cover: daysOfCover(product.quantity, pace),
  }));
  products.sort((a, b) => b.per_day - a.per_day || a.product_id - b.product_id);
  return { start: period.start, end: period.end, products };
}
