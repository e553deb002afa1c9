import { notFound, Refusal } from '../../../domain/refusal.ts';
import type { ShippingLabel } from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import { read, write, type Actor, type ReadContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { isCatchingUp } from '../channels/queries.ts';
import { orderRow } from '../orders/queries.ts';
import { coverCost } from './funds.ts';
import { beginRefund, loadLabels, nextParcelOf, type LabelRequest } from './labels.ts';
import { orderToShip } from './parcel.ts';
import {
  beginPayment,
  paymentByKey,
  paymentRow,
  paymentsOf,
  requireWentThrough,
  UNSETTLED,
  type PaymentRow,
} from './payments.ts';
import { connectedPostage, inDollars, type Postage } from './postage.ts';
import { quotedPurchase, rateExpired } from './quotes.ts';
import { carryOut } from './settle.ts';

export interface Wish {
  orderId: number;
  rateId: string;
  /** Which of the order's parcels the label is for, counted from 1. */
  parcel: number;
}

/** Everything that must hold for a label to be bought. What counts is its run under the account's lock. */
async function allowedPurchase(
  ctx: ReadContext,
  postage: Postage,
  { orderId, rateId, parcel }: Wish,
): Promise<LabelRequest> {
  const order = await orderToShip(ctx, orderId);
  if (await isCatchingUp(ctx.db, ctx.accountId))
    throw new Refusal(
      'restored',
      'A backup has been restored, and orders are still being fetched. Try again shortly.',
    );
  const unsettled = await paymentsOf(ctx)
    .where((eb) => eb.and({ order_id: orderId, kind: 'label' }))
    .where('status', 'in', UNSETTLED)
    .executeTakeFirst();
  if (unsettled) requireWentThrough(unsettled);

  const nextParcel = await nextParcelOf(ctx, orderId);
  if (parcel < nextParcel)
    throw new Refusal(
      'payment_repeated',
      'This parcel has a label already, so nothing was bought. Print that one, or add another parcel.',
    );
  if (parcel > nextParcel)
    throw new Refusal('order_changed', `This order's next parcel is number ${nextParcel}.`);

  const request = await quotedPurchase(ctx, postage, rateId);
  if (request.orderId !== orderId) throw rateExpired();
  if (request.revision !== order.revision)
    throw new Refusal('order_changed', "The order's items or address changed. Get rates again.");
  return request;
}

async function confirmPrice({ client }: Postage, { parcel, offer }: LabelRequest): Promise<void> {
  const offers = await explained(() => client.offers(parcel));
  const current = offers.find(({ code }) => code === offer.code);
  if (!current) throw rateExpired();
  if (current.cost > offer.cost)
    throw new Refusal(
      'rate_expired',
      `The price has risen from ${inDollars(offer.cost)} to ${inDollars(current.cost)}, so nothing was bought. Get rates again.`,
    );
}

async function payFor(services: Services, actor: Actor, wish: Wish): Promise<PaymentRow> {
  const postage = await connectedPostage(services, actor.accountId);
  const allowed = (ctx: ReadContext): Promise<LabelRequest> => allowedPurchase(ctx, postage, wish);
  const request = await read(services, actor, allowed);
  if (!postage.provider.holdsPrices) await confirmPrice(postage, request);
  await coverCost(services, postage, request.offer.cost, allowed);

  const payment = await write(services, actor, async (ctx) =>
    beginPayment(ctx, postage.account, {
      kind: 'label',
      key: wish.rateId,
      order_id: wish.orderId,
      amount: request.offer.cost,
      description: request.offer.service,
      request: await allowed(ctx),
    }),
  );
  return carryOut(services, postage.client, payment);
}

/** Buys the label that a rate stands for. Asked again, it gives the same label. */
export async function buyLabel(
  services: Services,
  actor: Actor,
  wish: Wish,
): Promise<ShippingLabel> {
  await read(services, actor, (ctx) => orderRow(ctx, wish.orderId));
  const payment = await payFor(services, actor, wish).catch(async (error: unknown) => {
    // A rate that has been bought is refused like any second label, wherever the repeat is noticed.
    const earlier = await read(services, actor, (ctx) => paymentByKey(ctx, wish.rateId));
    if (error instanceof Refusal && earlier?.order_id === wish.orderId) return earlier;
    throw error;
  });
  requireWentThrough(payment);

  const labels = await read(services, actor, (ctx) => loadLabels(ctx, [wish.orderId]));
  const label = labels.find(({ transactionId }) => transactionId === payment.id);
  if (label?.refund === null) return label;
  throw new Refusal('order_changed', 'That label was bought, and has been cancelled since.');
}

export async function cancelLabel(
  services: Services,
  actor: Actor,
  { orderId, labelId }: { orderId: number; labelId: number },
): Promise<void> {
  await read(services, actor, (ctx) => orderRow(ctx, orderId));
  const { account, client } = await connectedPostage(services, actor.accountId);

  const { refund, isNew } = await write(services, actor, async (ctx) => {
    const label = await ctx.db
      .selectFrom('shipping_labels')
      .selectAll()
      .where((eb) => eb.and({ id: labelId, order_id: orderId }))
      .executeTakeFirst();
    if (!label) throw notFound('label');
    if (label.refund_id !== null)
      return { refund: await paymentRow(ctx, label.refund_id), isNew: false };

    const { provider } = await paymentRow(ctx, label.payment_id);
    if (label.remote_id === null || provider !== account.provider)
      throw new Refusal('no_postage', "This label can be cancelled only on its provider's site.");
    return { refund: await beginRefund(ctx, label, { remoteId: label.remote_id }), isNew: true };
  });
  requireWentThrough(isNew ? await carryOut(services, client, refund) : refund);
}
