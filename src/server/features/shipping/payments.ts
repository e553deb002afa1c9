import { randomUUID } from 'node:crypto';
import type { SelectQueryBuilder, Updateable } from 'kysely';
import { notFound, Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { Payment } from '../../../domain/wire/shipping.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import type { Row, Tables } from '../../db/tables.ts';
import { saveOrder } from '../orders/transition.ts';
import type { Postage } from './postage.ts';

export type PaymentRow = Row<'postage_payments'>;
export type PaymentChanges = Updateable<Tables['postage_payments']>;

/** While a payment is in one of these, nothing that could repeat it may begin. */
export const UNSETTLED: readonly Payment['status'][] = ['sending', 'unknown'];

/** How long whoever is making a payment's call has, before it is taken to have died. */
export const LEASE_MS = 2 * MINUTE_MS;

export function paymentsOf({
  db,
  accountId,
}: Pick<ReadContext, 'db' | 'accountId'>): SelectQueryBuilder<
  Tables,
  'postage_payments',
  PaymentRow
> {
  return db.selectFrom('postage_payments').selectAll().where('account_id', '=', accountId);
}

export async function paymentRow(ctx: ReadContext, id: number): Promise<PaymentRow> {
  const row = await paymentsOf(ctx).where('id', '=', id).executeTakeFirst();
  if (!row) throw notFound('payment');
  return row;
}

export function paymentByKey(ctx: ReadContext, key: string): Promise<PaymentRow | undefined> {
  return paymentsOf(ctx).where('key', '=', key).executeTakeFirst();
}

interface Intent
  extends
    Pick<PaymentRow, 'kind' | 'amount' | 'description'>,
    Partial<Pick<PaymentRow, 'key' | 'order_id' | 'is_automatic' | 'check_at'>> {
  request: object;
}

/** Records what is about to be asked of the provider. It has to be committed before the call is made. */
export async function beginPayment(
  ctx: WriteContext,
  {
    provider,
    remote_id,
    is_sample,
  }: Pick<Postage['account'], 'provider' | 'remote_id' | 'is_sample'>,
  { request, ...intent }: Intent,
): Promise<PaymentRow> {
  if (intent.order_id) await saveOrder(ctx, intent.order_id);
  return ctx.db
    .insertInto('postage_payments')
    .values({
      account_id: ctx.accountId,
      status: 'sending',
      provider,
      remote_id,
      is_sample,
      provider_key: randomUUID(),
      request: JSON.stringify(request),
      author: ctx.actor.name,
      check_at: addMs(ctx.now, LEASE_MS),
      created_at: ctx.now,
      ...intent,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Its order counts as changed too, which tells the screens that show it to look again. */
export async function savePayment(
  ctx: WriteContext,
  { id, order_id }: PaymentRow,
  changes: PaymentChanges,
): Promise<void> {
  await ctx.db.updateTable('postage_payments').set(changes).where('id', '=', id).execute();
  if (order_id !== null) await saveOrder(ctx, order_id);
}

/** Turns a payment that has not gone through into the answer that says why. */
export function requireWentThrough({ status, message }: PaymentRow): void {
  if (status === 'failed')
    throw new Refusal('payment_failed', message ?? 'The provider refused it.');
  if (status === 'sending')
    throw new Refusal(
      'payment_unsettled',
      'The provider has not confirmed this yet. Packhouse is finding out, and will not pay twice.',
    );
  if (status === 'unknown')
    throw new Refusal(
      'payment_unsettled',
      'It is not known whether the provider did this. Look there, then say so under Account, Postage.',
    );
}
