import type { ExpressionBuilder, Expression, SqlBool } from 'kysely';
import { sumOf } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import {
  OrderStatus,
  PENDING_STATUSES,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { OrderMetrics } from '../../../domain/wire/order.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Tables } from '../../db/tables.ts';
import { loadConfig } from '../accounts/config.ts';

type Which = (eb: ExpressionBuilder<Tables, 'orders'>) => Expression<SqlBool>;

/** Open orders, and those placed in the last day and the last 30 that were not cancelled. */
export async function loadOrderMetrics(ctx: ReadContext): Promise<OrderMetrics> {
  const { currency } = await loadConfig(ctx);
  const placedWithin =
    (days: number): Which =>
    (eb) =>
      eb('created_at', '>', addMs(ctx.now, -days * DAY_MS)).and(
        'status',
        '!=',
        OrderStatus.Cancelled,
      );
  return {
    ready: await measure(ctx, currency, (eb) => eb('status', 'in', SHIPPABLE_STATUSES)),
    pending: await measure(ctx, currency, (eb) => eb('status', 'in', PENDING_STATUSES)),
    P1Dx0: await measure(ctx, currency, placedWithin(1)),
    P30Dx0: await measure(ctx, currency, placedWithin(30)),
  };
}

async function measure(
  ctx: ReadContext,
  home: string,
  which: Which,
): Promise<OrderMetrics['ready']> {
  const rows = await ctx.db
    .selectFrom('orders')
    .where('orders.account_id', '=', ctx.accountId)
    .where(which)
    .leftJoin('order_lines', 'order_lines.order_id', 'orders.id')
    .select(({ fn }) => [
      'currency',
      fn.count<number>('orders.id').distinct().as('count'),
      fn.sum<number | string | null>('total').as('mills'),
    ])
    .groupBy('currency')
    .orderBy('currency')
    .execute();

  const count = sumOf(rows, (row) => row.count);
  if (!can(ctx, 'SummaryValue')) return { count };
  const values = rows.map(({ currency, mills }) => ({
    currency,
    value: formatMoney(BigInt(mills ?? 0)),
  }));
  return {
    count,
    value: values.find(({ currency }) => currency === home)?.value ?? '0.00',
    other_currencies: values.filter(({ currency }) => currency !== home),
  };
}
