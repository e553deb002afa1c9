import { randomUUID } from 'node:crypto';
import { formatMoney } from '../../../domain/money.ts';
import { OrderStatus, SHIPPABLE_STATUSES } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { ShippingLabel } from '../../../domain/wire/shipping.ts';
import { ownedBy, systemActor, type ReadContext, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { BoughtLabel, Purchase } from '../../postage/provider.ts';
import { notify } from '../notifications/notify.ts';
import { addTracking } from '../orders/commands.ts';
import { orderRow, type OrderRow } from '../orders/queries.ts';
import { recordEvent, saveOrder } from '../orders/transition.ts';
import { beginPayment, paymentRow, savePayment, type PaymentRow } from './payments.ts';
import { inDollars, isDemo, postageRow } from './postage.ts';

export type LabelRow = Row<'shipping_labels'>;

/** A purchase, and the state of the order that it was worked out for. */
export interface LabelRequest extends Purchase {
  orderId: number;
  revision: number;
}

export interface RefundRequest {
  remoteId: string;
}

export function isStillWanted(order: OrderRow, { revision }: LabelRequest): boolean {
  return SHIPPABLE_STATUSES.includes(order.status) && order.revision === revision;
}

export async function loadLabels(ctx: ReadContext, orderIds: number[]): Promise<ShippingLabel[]> {
  if (orderIds.length === 0) return [];
  const found = await ctx.db
    .selectFrom('shipping_labels as label')
    .innerJoin('postage_payments as payment', 'payment.id', 'label.payment_id')
    .innerJoin('orders', 'orders.id', 'label.order_id')
    .leftJoin('postage_payments as refund', 'refund.id', 'label.refund_id')
    .selectAll('label')
    .select(['payment.amount', 'payment.is_sample', 'payment.created_at'])
    .select(['refund.status as refund', 'orders.revision as order_revision'])
    .where('label.order_id', 'in', orderIds)
    .orderBy('label.id')
    .execute();
  const files = await ctx.db
    .selectFrom('shipping_files')
    .innerJoin('shipping_labels', 'shipping_labels.id', 'label_id')
    .select(['label_id', 'part'])
    .where('order_id', 'in', orderIds)
    .execute();
  const stored = new Set(files.map(({ label_id, part }) => `${label_id}/${part}`));

  return ownedBy(ctx, found).map((row) => ({
    id: row.id,
    transactionId: row.payment_id,
    orderId: row.order_id,
    carrier: row.carrier,
    service: row.service,
    trackingNumber: row.tracking_number,
    cost: formatMoney(row.amount),
    isSample: row.is_sample === 1,
    hasCustoms: row.has_customs === 1,
    hasForms: stored.has(`${row.id}/forms`),
    hasFile: stored.has(`${row.id}/labels`),
    isOutdated: row.revision !== row.order_revision,
    refund: row.refund,
    created_at: row.created_at,
  }));
}

/** The labels that have not been cancelled. A sample counts only until a real account is connected. */
export async function liveLabels(ctx: ReadContext, orderIds: number[]): Promise<ShippingLabel[]> {
  const isReal = (await postageRow(ctx))?.is_sample === 0;
  const labels = await loadLabels(ctx, orderIds);
  return labels.filter(({ refund, isSample }) => refund === null && !(isSample && isReal));
}

export async function nextParcelOf(ctx: ReadContext, orderId: number): Promise<number> {
  return (await liveLabels(ctx, [orderId])).length + 1;
}

/** A label that has been paid for is always kept, whatever has become of its order meanwhile. */
export async function recordLabel(
  ctx: WriteContext,
  payment: PaymentRow,
  request: LabelRequest,
  bought: Omit<BoughtLabel, 'remoteId'> & { remoteId: string | null },
): Promise<void> {
  const { carrier, service, cost, trackingNumber } = bought;
  const order = await orderRow(ctx, request.orderId);
  const label = await ctx.db
    .insertInto('shipping_labels')
    .values({
      account_id: ctx.accountId,
      order_id: order.id,
      payment_id: payment.id,
      remote_id: bought.remoteId,
      revision: request.revision,
      carrier,
      service,
      tracking_number: trackingNumber,
      has_customs: flag(request.parcel.customs !== undefined),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (order.erased_at === null) await storeFiles(ctx, label, bought);
  await savePayment(ctx, payment, {
    amount: cost,
    description: `${service} ${trackingNumber}`.trim(),
    message: cost === payment.amount ? null : `It was quoted at ${inDollars(payment.amount)}.`,
  });
  await ctx.db.deleteFrom('shipping_quotes').where('order_id', '=', order.id).execute();
  await recordEvent(ctx, order, `Bought a label: ${service}`);

  if (order.status === OrderStatus.Cancelled && label.remote_id !== null) {
    await beginRefund(ctx, label, { remoteId: label.remote_id }, ctx.now);
    return;
  }
  if (!isStillWanted(order, request)) await warnOfChange(ctx, order);
  // A sample's number leads nowhere, so no buyer may be sent it.
  if (trackingNumber && (payment.is_sample === 0 || (await isDemo(ctx))))
    await addTracking(
      { ...ctx, actor: systemActor(ctx.accountId, ctx.actor.name) },
      { orderId: order.id, client_id: randomUUID(), number: trackingNumber, carrier },
    );
}

async function storeFiles(
  ctx: WriteContext,
  label: LabelRow,
  files: Pick<BoughtLabel, 'labels' | 'forms'>,
): Promise<void> {
  for (const part of ['labels', 'forms'] as const) {
    for (const pdf of files[part]) {
      const file = { account_id: ctx.accountId, label_id: label.id, part, pdf };
      await ctx.db.insertInto('shipping_files').values(file).execute();
    }
  }
}

function warnOfChange(ctx: WriteContext, { id, number }: OrderRow): Promise<void> {
  return notify(ctx, {
    type: 'warning',
    title: `Order ${number} changed while its label was being bought`,
    text: 'Check the label before you use it, and cancel it if it is not needed.',
    link: { path: `/orders/${id}`, label: 'Open the order' },
    audience: 'ShippingCreate',
  });
}

/** With `checkAt`, the call is left to the job that settles payments. */
export async function beginRefund(
  ctx: WriteContext,
  label: LabelRow,
  request: RefundRequest,
  checkAt?: string,
): Promise<PaymentRow> {
  const paid = await paymentRow(ctx, label.payment_id);

  const refund = await beginPayment(ctx, paid, {
    kind: 'refund',
    amount: paid.amount,
    order_id: label.order_id,
    description: `Refund for ${paid.description}`,
    request,
    ...(checkAt && { check_at: checkAt }),
  });
  const row = ctx.db.updateTable('shipping_labels').where('id', '=', label.id);
  await row.set({ refund_id: refund.id }).execute();
  return refund;
}

/** The provider has cancelled a label, so its order loses that tracking number. */
export async function recordCancellation(ctx: WriteContext, refund: PaymentRow): Promise<void> {
  const label = await ctx.db
    .selectFrom('shipping_labels')
    .selectAll()
    .where('order_id', '=', refund.order_id)
    .where('refund_id', '=', refund.id)
    .executeTakeFirst();
  if (!label) return;
  const order = await orderRow(ctx, label.order_id);
  const kept = fromJson<Order['detail']['tracking']>(order.tracking).filter(
    ({ number }) => number !== label.tracking_number,
  );
  await saveOrder(ctx, order.id, { tracking: JSON.stringify(kept) });
  await recordEvent(ctx, order, `Cancelled the label ${label.tracking_number}`);
}
