import { sql, type SelectQueryBuilder } from 'kysely';
import { unique } from '../../../domain/collections.ts';
import type { Calendar } from '../../../domain/days.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';

// What counts as a sale is decided here alone: orders that are not cancelled, on the day that they
// were placed, and imported history that no order has replaced. What has come back of an order is
// taken off the day of that order.

/** Every time zone's day begins at a whole minute, so sums by minute can be shared out among days. */
const MINUTE = sql<string>`substr(orders.created_at, 1, 16) || ':00.000Z'`;
const ORDERED_UNITS = sql<number>`(order_lines.quantity - cancelled)`;

/** An order that is marked Returned has come back whole, whether or not its lines say so. */
const IS_WHOLLY_BACK = sql`status = ${sql.lit(OrderStatus.Returned)} or returned >= ${ORDERED_UNITS}`;
const RETURNED_UNITS = sql<number>`case when ${IS_WHOLLY_BACK} then ${ORDERED_UNITS} else returned end`;
/** Their share of the line's total, rounded half up to a cent. */
const RETURNED_MILLS = sql<number>`case
  when status != ${sql.lit(OrderStatus.Returned)} and returned = 0 then 0
  when ${IS_WHOLLY_BACK} then total
  else (total * returned + 5 * ${ORDERED_UNITS}) / (10 * ${ORDERED_UNITS}) * 10 end`;
const KEPT_UNITS = sql<number>`${ORDERED_UNITS} - ${RETURNED_UNITS}`;
const KEPT_MILLS = sql<number>`total - ${RETURNED_MILLS}`;

function ordered(
  ctx: ReadContext,
  { from, until }: Calendar,
): SelectQueryBuilder<Tables, 'orders' | 'order_lines', object> {
  return ctx.db
    .selectFrom('orders')
    .innerJoin('order_lines', 'order_lines.order_id', 'orders.id')
    .where('orders.account_id', '=', ctx.accountId)
    .where('orders.created_at', '>=', from)
    .where('orders.created_at', '<', until)
    .where('status', '!=', OrderStatus.Cancelled);
}

function imported(
  ctx: ReadContext,
  { range }: Calendar,
): SelectQueryBuilder<Tables, 'sales_lines', object> {
  return ctx.db
    .selectFrom('sales_lines')
    .where('account_id', '=', ctx.accountId)
    .where('day', '>=', range.start)
    .where('day', '<=', range.end)
    .where('order_id', 'is', null)
    .where('is_cancelled', '=', 0);
}

export interface ChannelSales {
  /** Its place in the calendar. */
  day: number;
  kind: 'channel' | 'metrics';
  channel_id: number;
  currency: string;
  count: number;
  lines: number;
  /** Without the returns that `units` has taken off. */
  grossUnits: number;
  units: number;
  mills: number;
  /** What returns of orders have taken off `mills`. An imported return is a line of its own. */
  returnedMills: number;
}

/** A channel may have several entries for a day. */
export async function salesByChannel(
  ctx: ReadContext,
  calendar: Calendar,
): Promise<ChannelSales[]> {
  const { fn } = ctx.db;
  const orders = await ordered(ctx, calendar)
    .select([MINUTE.as('minute'), 'channel_id', 'currency'])
    .select([
      fn.count<number>('orders.id').distinct().as('count'),
      fn.countAll<number>().as('lines'),
      fn.sum<number>(ORDERED_UNITS).as('grossUnits'),
      fn.sum<number>(KEPT_UNITS).as('units'),
      fn.sum<number>(KEPT_MILLS).as('mills'),
      fn.sum<number>(RETURNED_MILLS).as('returnedMills'),
    ])
    .groupBy([MINUTE, 'channel_id', 'currency'])
    .execute();

  // A return is no order, and a line that names no order is one by itself.
  const orderKey = sql`case when quantity > 0 then coalesce('#' || order_key, cast(id as text)) end`;
  const history = await imported(ctx, calendar)
    .select(['day', 'channel_id', 'currency'])
    .select([
      fn.count<number>(orderKey).distinct().as('count'),
      fn.count<number>(orderKey).as('lines'),
      fn.sum<number>(sql`case when quantity > 0 then quantity else 0 end`).as('grossUnits'),
      fn.sum<number>('quantity').as('units'),
      fn.sum<number>('total').as('mills'),
    ])
    .groupBy(['day', 'channel_id', 'currency'])
    .execute();

  return [
    ...orders.map((row): ChannelSales => ({
      ...row,
      kind: 'channel',
      day: calendar.indexAt(row.minute),
    })),
    ...history.map((row): ChannelSales => ({
      ...row,
      kind: 'metrics',
      day: calendar.indexOfDay(row.day),
      returnedMills: 0,
    })),
  ];
}

export interface ProductSales {
  product_id: number | null;
  currency: string;
  /** What one cost when it was sold, where that is known. */
  unit_cost: number | null;
  units: number;
  /** Returned, but not put back on the shelf. They earn nothing, and still cost. */
  lostUnits: number;
  mills: number;
}

/** A product may have several entries. */
export async function salesByProduct(
  ctx: ReadContext,
  calendar: Calendar,
): Promise<ProductSales[]> {
  const { fn } = ctx.db;
  const orders = await ordered(ctx, calendar)
    .select(['product_id', 'currency', 'unit_cost'])
    .select([
      fn.sum<number>(KEPT_UNITS).as('units'),
      fn.sum<number>(sql`${RETURNED_UNITS} - restocked`).as('lostUnits'),
      fn.sum<number>(KEPT_MILLS).as('mills'),
    ])
    .groupBy(['product_id', 'currency', 'unit_cost'])
    .execute();
  const history = await imported(ctx, calendar)
    .select(['product_id', 'currency', sql<null>`null`.as('unit_cost')])
    .select([fn.sum<number>('quantity').as('units'), fn.sum<number>('total').as('mills')])
    .groupBy(['product_id', 'currency'])
    .execute();
  return [...orders, ...history.map((row) => ({ ...row, lostUnits: 0 }))];
}

export async function unitsByProductAndDay(
  ctx: ReadContext,
  calendar: Calendar,
): Promise<{ product_id: number; day: number; units: number }[]> {
  const orders = await ordered(ctx, calendar)
    .select(['product_id', 'orders.created_at', KEPT_UNITS.as('units')])
    .execute();
  const history = await imported(ctx, calendar)
    .select(['product_id', 'day', ctx.db.fn.sum<number>('quantity').as('units')])
    .groupBy(['product_id', 'day'])
    .execute();
  return [
    ...orders.map((row) => ({ ...row, day: calendar.indexAt(row.created_at) })),
    ...history.map((row) => ({ ...row, day: calendar.indexOfDay(row.day) })),
  ].filter(isLinked);
}

/** Those of these products that have a sale from before the calendar begins. */
export async function productsSoldBefore(
  { db }: ReadContext,
  { from, range }: Calendar,
  productIds: readonly number[],
): Promise<Set<number>> {
  const rows = await inBatches(productIds, (ids) =>
    db
      .selectFrom('products')
      .select('id')
      .where('id', 'in', ids)
      .where((eb) => {
        const history = eb
          .selectFrom('sales_lines')
          .select('day')
          .whereRef('product_id', '=', 'products.id')
          .where('day', '<', range.start)
          .where('is_cancelled', '=', 0);
        const orders = eb
          .selectFrom('order_lines')
          .innerJoin('orders', 'orders.id', 'order_id')
          .select('order_id')
          .whereRef('product_id', '=', 'products.id')
          .where('orders.created_at', '<', from);
        return eb.or([eb.exists(history), eb.exists(orders)]);
      })
      .execute(),
  );
  return new Set(rows.map(({ id }) => id));
}

/** The place in the calendar of the shop's first recorded sale. */
export async function firstSaleDay(ctx: ReadContext, calendar: Calendar): Promise<number> {
  const { fn } = ctx.db;
  const { at } = await ctx.db
    .selectFrom('orders')
    .select(fn.min<string | null>('created_at').as('at'))
    .where('account_id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  const { day } = await ctx.db
    .selectFrom('sales_lines')
    .select(fn.min<string | null>('day').as('day'))
    .where('account_id', '=', ctx.accountId)
    .where('is_cancelled', '=', 0)
    .executeTakeFirstOrThrow();
  return Math.min(at ? calendar.indexAt(at) : Infinity, day ? calendar.indexOfDay(day) : Infinity);
}

function isLinked<Row extends { product_id: number | null }>(
  row: Row,
): row is Row & { product_id: number } {
  return row.product_id !== null;
}

export function currenciesOf(sales: readonly { currency: string }[]): string[] {
  return unique(sales.map(({ currency }) => currency)).sort();
}

export function returnedIn(currency: string, sales: readonly ChannelSales[]): bigint {
  return revenueIn(
    currency,
    sales.map((own) => ({ ...own, mills: own.returnedMills })),
  );
}

/** Never adds one currency to another. */
export function revenueIn(
  currency: string,
  sales: readonly { currency: string; mills: number }[],
): bigint {
  return sales.reduce(
    (sum, own) => (own.currency === currency ? sum + BigInt(own.mills) : sum),
    0n,
  );
}
