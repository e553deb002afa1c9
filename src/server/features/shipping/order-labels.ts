import type { ReadContext, WriteContext } from '../../context.ts';
import { notify } from '../notifications/notify.ts';
import type { OrderRow } from '../orders/queries.ts';

// What changes to an order have to know of its labels.

/** A channel goes on reporting a number after its label has been cancelled. */
export async function cancelledNumbers({ db }: ReadContext, orderId: number): Promise<string[]> {
  const labels = await db
    .selectFrom('shipping_labels')
    .select('tracking_number')
    .where('order_id', '=', orderId)
    .where('refund_id', 'is not', null)
    .execute();
  return labels.map(({ tracking_number }) => tracking_number);
}

/** Its label is not cancelled unasked, because the parcel may already be with the carrier. */
export async function warnOfUnusedLabel(
  ctx: WriteContext,
  { id, number }: OrderRow,
): Promise<void> {
  const label = await ctx.db
    .selectFrom('shipping_labels')
    .select('id')
    .where('order_id', '=', id)
    .where('refund_id', 'is', null)
    .executeTakeFirst();
  if (!label) return;
  await notify(ctx, {
    type: 'warning',
    title: `Order ${number} was cancelled, and has a label`,
    text: 'Unless the parcel has left, cancel the label to get its postage back.',
    link: { path: `/orders/${id}`, label: 'Open the order' },
    audience: 'ShippingCreate',
  });
}
