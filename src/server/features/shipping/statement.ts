import { formatMoney, type Mills } from '../../../domain/money.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Payment } from '../../../domain/wire/shipping.ts';
import type { ReadContext } from '../../context.ts';
import { PAGE_SIZE } from '../../http/routes.ts';
import { UNSETTLED } from './payments.ts';
import { isDemo } from './postage.ts';

interface Filter {
  /** Only those before this id. */
  cursor?: number;
  orderId?: number;
  unsettled?: boolean;
}

/** A page of payments, the newest first. */
export async function loadPayments(
  ctx: ReadContext,
  { cursor, orderId, unsettled = false }: Filter,
): Promise<Payment[]> {
  let query = ctx.db
    .selectFrom('postage_payments as payment')
    .leftJoin('orders', 'orders.id', 'payment.order_id')
    .selectAll('payment')
    .select('orders.number')
    .where('payment.account_id', '=', ctx.accountId);
  if (cursor) query = query.where('payment.id', '<', cursor);
  if (orderId) query = query.where('payment.order_id', '=', orderId);
  if (unsettled) query = query.where('payment.status', 'in', UNSETTLED);

  const rows = await query.orderBy('payment.id', 'desc').limit(PAGE_SIZE).execute();
  return rows.map(({ id, kind, status, description, message, author, created_at, ...row }) => ({
    id,
    kind,
    status,
    amount: formatMoney(row.amount),
    description,
    message,
    order: row.order_id === null ? null : { id: row.order_id, number: row.number ?? '' },
    author,
    created_at,
  }));
}

/** What labels cost in a period, less the refunds that were asked for in it and have come. */
export async function postageSpent(ctx: ReadContext, from: Instant, to: Instant): Promise<string> {
  const sums = await ctx.db
    .selectFrom('postage_payments')
    .select((eb) => ['kind', eb.cast<number>(eb.fn.sum('amount'), 'bigint').as('sum')])
    .where((eb) => eb.and({ account_id: ctx.accountId, status: 'done' }))
    .where('created_at', '>=', from)
    .where('created_at', '<', to)
    .$if(!(await isDemo(ctx)), (query) => query.where('is_sample', '=', 0))
    .groupBy('kind')
    .execute();
  const sumOf = (kind: Payment['kind']): number => sums.find((row) => row.kind === kind)?.sum ?? 0;
  return formatMoney((sumOf('label') - sumOf('refund')) as Mills);
}
