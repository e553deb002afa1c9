import { sumOf, unique } from '../../../domain/collections.ts';
import { MAX_MILLS, NO_MONEY, sumMoney, type Mills } from '../../../domain/money.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { storableText } from '../../../domain/text.ts';
import { addMs, HOUR_MS, later, type Instant } from '../../../domain/time.ts';
import type { Address } from '../../../domain/wire/order.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import {
  trackingNumbersOf,
  type Fulfillment,
  type Line,
  type Order,
  type Recipient,
} from './order-record.ts';
import type { Returned } from './returns.ts';

/** How long a till may be offline before it hands in its sales. */
const OFFLINE_MS = 72 * HOUR_MS;

/** What an order does not say about itself. */
export interface Background {
  currency: string;
  returns: readonly Returned[];
  skuOf: (variationId: string) => string | undefined;
}

const isUnpaid = (order: Order): boolean => (order.net_amount_due_money?.amount ?? 0) > 0;
const isDone = ({ state }: Fulfillment): boolean => state === 'COMPLETED';

function recipientOf(each: Fulfillment): Recipient | undefined {
  return (each.shipment_details ?? each.delivery_details ?? each.pickup_details)?.recipient;
}

export function toOrder(order: Order, background: Background): ChannelOrder {
  const { returns, currency } = background;
  const live = order.fulfillments.filter(({ state }) => state !== 'CANCELED');
  const sent = live.filter(({ type }) => type !== 'PICKUP');
  const [main] = [...sent, ...live];
  const recipient = main && recipientOf(main);
  const shippedAt = whenGoodsLeft(order, live);

  // What is refunded before it has left is cancelled, not returned.
  const early = returns.filter(({ at }) => shippedAt === undefined || at < shippedAt);
  const ahead = shippedAt === undefined ? live.filter(isDone) : [];
  const lines = order.line_items
    .filter(({ quantity }) => quantity > 0)
    .map((line) => toLine(line, { ...background, returns: early }, ahead));
  const units = {
    sold: sumOf(lines, ({ quantity, cancelled }) => quantity - cancelled),
    returned: Math.ceil(
      sumOf(returns, ({ quantity }) => quantity) - sumOf(early, ({ quantity }) => quantity),
    ),
  };
  const postage = order.service_charges.filter(({ name = '' }) =>
    /ship|postage|deliver/i.test(name),
  );

  return {
    externalId: order.id,
    number: order.reference_id,
    portal: order.source?.name,
    status:
      shippedAt === undefined ? openStatus(order, live, units.sold) : closedStatus(sent, units),
    cancelRequested: false,
    ...(isUnpaid(order) && shippedAt === undefined && { stockUntaken: true }),
    fulfilledBy: 'seller',
    currency,
    placedAt: order.created_at,
    updatedAt: returns.map(({ at }) => at).reduce(later, order.updated_at),
    shippedAt,
    shipBy: main?.shipment_details?.expected_shipped_at,
    pickUp: sent.length === 0,
    address: recipient && addressOf(recipient, sent.length > 0),
    email: recipient?.email_address,
    shippingMethod: main?.shipment_details?.shipping_type,
    shippingPaid:
      postage.length > 0
        ? sumMoney(postage.flatMap(({ applied_money }) => applied_money ?? []))
        : undefined,
    tracking: live.flatMap((each) =>
      trackingNumbersOf(each).map((number) => ({
        number,
        carrier: each.shipment_details?.carrier,
      })),
    ),
    lines,
  };
}

/** Undefined until all of them have. */
function whenGoodsLeft(order: Order, live: readonly Fulfillment[]): Instant | undefined {
  const { state, created_at, updated_at, closed_at = updated_at, fulfillments } = order;
  if (fulfillments.length === 0) {
    if (state !== 'COMPLETED') return undefined;
    // A sale at the counter left when it was rung up, however late an offline till tells of it.
    return closed_at <= addMs(created_at, OFFLINE_MS) ? created_at : closed_at;
  }
  if (live.length === 0 || !live.every(isDone)) return undefined;
  return live
    .map(
      ({ shipment_details, pickup_details, delivery_details }) =>
        shipment_details?.shipped_at ??
        pickup_details?.picked_up_at ??
        delivery_details?.completed_at ??
        closed_at,
    )
    .reduce(later);
}

function openStatus(order: Order, live: readonly Fulfillment[], sold: number): OrderStatus {
  const isCalledOff = order.fulfillments.length > 0 && live.length === 0;
  if (order.state === 'CANCELED' || isCalledOff || sold === 0) return OrderStatus.Cancelled;
  if (isUnpaid(order)) return OrderStatus.Waiting;

  const open = live.filter((each) => !isDone(each));
  const states = open.map(({ state }) => state);
  const places = unique(open.map((each) => JSON.stringify(recipientOf(each)?.address)));
  if (states.includes('FAILED') || places.length > 1) return OrderStatus.Check;
  if (states.length > 0 && states.every((state) => state === 'PREPARED')) return OrderStatus.Packed;
  const isKnown = states.every((state) => ['PROPOSED', 'RESERVED', 'PREPARED'].includes(state));
  return order.state === 'OPEN' && isKnown ? OrderStatus.Ready : OrderStatus.Unknown;
}

function closedStatus(
  sent: readonly Fulfillment[],
  { sold, returned }: { sold: number; returned: number },
): OrderStatus {
  if (returned > 0) return returned >= sold ? OrderStatus.Returned : OrderStatus.PartiallyReturned;
  return sent.length > 0 ? OrderStatus.Shipped : OrderStatus.Fulfilled;
}

function toLine(
  line: Line,
  { returns, skuOf }: Background,
  ahead: readonly Fulfillment[],
): ChannelOrderLine {
  const { uid, name = '', variation_name, catalog_object_id, quantity } = line;
  const { base_price_money: price = NO_MONEY, total_money = price * quantity } = line;
  const total = total_money - (line.total_tax_money ?? 0) - (line.total_service_charge_money ?? 0);
  const refunded = returns.filter(({ lineUid }) => lineUid === uid);
  const gone = ahead
    .flatMap(({ entries }) => entries)
    .filter(({ line_item_uid }) => line_item_uid === uid);
  // Square names an item's only variation Regular.
  const title = [name, variation_name].filter((part) => part && part !== 'Regular').join(' - ');
  const wishes = [...line.modifiers.map((modifier) => modifier.name), line.note].filter(Boolean);

  return {
    externalId: uid,
    locator: catalog_object_id,
    sku: catalog_object_id && skuOf(catalog_object_id),
    // A fraction takes a whole unit, and the title keeps what was really sold.
    title: Number.isInteger(quantity) ? title : `${title} (${quantity})`,
    personalisation: storableText(wishes.join('\n'), 2000) || undefined,
    virtual: line.item_type !== 'ITEM',
    price,
    total: Math.min(Math.max(0, Math.round(total)), MAX_MILLS) as Mills,
    quantity: Math.ceil(quantity),
    cancelled: Math.min(Math.ceil(sumOf(refunded, (each) => each.quantity)), Math.ceil(quantity)),
    shippedInPart: Math.floor(sumOf(gone, (entry) => entry.quantity)),
  };
}

/** Someone who collects needs only a name. A parcel's order without a street has no address at all. */
function addressOf(
  { display_name, phone_number, address }: Recipient,
  isSent: boolean,
): Address | undefined {
  if (isSent && address?.address_line_1 === undefined) return undefined;
  return {
    name: display_name,
    phone: phone_number,
    address: address?.address_line_1,
    address2:
      [address?.address_line_2, address?.address_line_3].filter(Boolean).join(', ') || undefined,
    city: address?.locality,
    state: address?.administrative_district_level_1,
    postalCode: address?.postal_code,
    country: address?.country,
  };
}
