import { z } from 'zod';
import { isDispatched, isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { storableText } from '../../../domain/text.ts';
import { lineQuantity, MAX_ORDER_LINES, type Address } from '../../../domain/wire/order.ts';
import { count, id, instant, money } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { totalAfter } from '../discounts.ts';
import { currencyCode, fullName, optional, prose } from '../fields.ts';
import { locatorOf } from './inventory.ts';
import { regionCode } from './regions.ts';

export const Status = {
  Incomplete: 0,
  Pending: 1,
  Shipped: 2,
  PartiallyShipped: 3,
  Refunded: 4,
  Cancelled: 5,
  Declined: 6,
  AwaitingPayment: 7,
  AwaitingPickup: 8,
  AwaitingShipment: 9,
  Completed: 10,
  AwaitingFulfillment: 11,
  PartiallyRefunded: 14,
} as const;

/** For an order that has not left. Any other, such as a disputed one, needs a look. */
const STATUSES = new Map<number, OrderStatus>([
  [Status.Pending, OrderStatus.Waiting],
  [Status.AwaitingPayment, OrderStatus.Waiting],
  [Status.AwaitingFulfillment, OrderStatus.Ready],
  [Status.PartiallyShipped, OrderStatus.Ready],
  [Status.PartiallyRefunded, OrderStatus.Ready],
  [Status.AwaitingShipment, OrderStatus.Packed],
  [Status.AwaitingPickup, OrderStatus.Packed],
  [Status.Shipped, OrderStatus.Shipped],
  [Status.Completed, OrderStatus.Shipped],
  [Status.Cancelled, OrderStatus.Cancelled],
  [Status.Declined, OrderStatus.Cancelled],
  [Status.Refunded, OrderStatus.Cancelled],
]);

/** As in RFC 2822: "Wed, 05 Dec 2018 20:16:55 +0000". */
export const mailDate = z
  .string()
  .transform((text) => (Number.isNaN(Date.parse(text)) ? text : new Date(text).toISOString()))
  .pipe(instant);

const address = z.object({
  first_name: prose(100),
  last_name: prose(100),
  company: prose(200),
  street_1: prose(300),
  street_2: prose(300),
  city: prose(200),
  state: prose(100),
  zip: prose(40),
  country_iso2: prose(100),
  phone: prose(60),
  shipping_method: prose(200),
});

const line = z.object({
  id,
  /** Both are 0 or missing on a line that is not from the catalogue. */
  product_id: optional(count),
  variant_id: optional(count),
  order_pickup_method_id: optional(count),
  name: prose(500),
  sku: prose(200),
  type: z.string(),
  quantity: lineQuantity,
  quantity_shipped: count,
  quantity_refunded: count.default(0),
  price_ex_tax: money(3),
  total_ex_tax: money(3),
  applied_discounts: z.array(z.object({ amount: money(3) })).default([]),
  wrapping_message: prose(2000),
  product_options: z
    .array(z.object({ display_name: prose(200), display_value: prose(1000) }))
    .default([]),
});
type Line = z.output<typeof line>;

export const order = z.object({
  id,
  status_id: z.int(),
  is_deleted: z.boolean().default(false),
  order_is_digital: z.boolean(),
  default_currency_code: currencyCode,
  date_created: mailDate,
  date_modified: mailDate,
  date_shipped: optional(mailDate),
  shipping_cost_ex_tax: money(3),
  billing_address: z.object({ email: prose(254) }),
  addresses: z.array(address),
  lines: z.array(line).max(MAX_ORDER_LINES),
  shipments: z.array(
    z.object({
      tracking_number: prose(100),
      shipping_provider: prose(100),
      tracking_carrier: prose(100),
    }),
  ),
});
type Order = z.output<typeof order>;

function statusOf(each: Order): OrderStatus {
  const hasParcels = each.lines.some((one) => one.quantity_shipped > 0);
  const hasLeft =
    each.date_shipped !== undefined ||
    (hasParcels && each.lines.every((one) => unitsToShip(one) === 0));
  if (hasLeft && each.status_id === Status.Refunded) return OrderStatus.Returned;
  if (hasLeft && each.status_id === Status.PartiallyRefunded) return OrderStatus.PartiallyReturned;

  const status = STATUSES.get(each.status_id) ?? OrderStatus.Check;
  if (each.is_deleted && isOpen(status)) return OrderStatus.Cancelled;
  if (each.order_is_digital && (status === OrderStatus.Ready || status === OrderStatus.Shipped))
    return OrderStatus.Virtual;
  // An order here has one address, so a person has to send the other parcels.
  const isShippable = status === OrderStatus.Ready || status === OrderStatus.Packed;
  return isShippable && each.addresses.length > 1 ? OrderStatus.Check : status;
}

function unitsToShip({ type, quantity, quantity_shipped, quantity_refunded }: Line): number {
  return type === 'physical' ? Math.max(0, quantity - quantity_shipped - quantity_refunded) : 0;
}

export function toOrder(each: Order): ChannelOrder {
  const status = statusOf(each);
  const [destination] = each.addresses;
  return {
    externalId: String(each.id),
    portal: 'bigcommerce',
    status,
    cancelRequested: false,
    fulfilledBy: 'seller',
    // Amounts are in the currency that was charged, which need not be the one that the buyer was shown.
    currency: each.default_currency_code,
    placedAt: each.date_created,
    updatedAt: each.date_modified,
    shippedAt: isOpen(status) ? undefined : each.date_shipped,
    pickUp:
      each.status_id === Status.AwaitingPickup ||
      each.lines.some((one) => Boolean(one.order_pickup_method_id)),
    address: destination && toAddress(destination),
    email: each.billing_address.email,
    giftMessage: each.lines.find((one) => one.wrapping_message)?.wrapping_message,
    shippingMethod: destination?.shipping_method,
    shippingPaid: each.shipping_cost_ex_tax,
    tracking: each.shipments.flatMap(
      ({ tracking_number: number, shipping_provider, tracking_carrier }) =>
        number === undefined ? [] : { number, carrier: shipping_provider ?? tracking_carrier },
    ),
    lines: each.lines.map((one) => toLine(one, cancelledOf(one, each, status), status)),
  };
}

/** A refund does not say whether its units had shipped, so it is set against the unshipped ones first. */
function cancelledOf(
  { quantity, quantity_shipped, quantity_refunded }: Line,
  { lines }: Order,
  status: OrderStatus,
): number {
  const cameBack = status === OrderStatus.Returned || status === OrderStatus.PartiallyReturned;
  const leftWithoutParcels = cameBack && lines.every((one) => one.quantity_shipped === 0);
  if (status === OrderStatus.Cancelled || leftWithoutParcels) return 0;
  return Math.min(quantity_refunded, Math.max(0, quantity - quantity_shipped));
}

function toAddress(to: z.output<typeof address>): Address {
  return {
    name: fullName(to.first_name, to.last_name),
    company: to.company,
    address: to.street_1,
    address2: to.street_2,
    city: to.city,
    state: regionCode(to.country_iso2, to.state),
    postalCode: to.zip,
    country: to.country_iso2,
    phone: to.phone,
  };
}

function toLine(each: Line, cancelled: number, status: OrderStatus): ChannelOrderLine {
  const {
    product_id: productId,
    variant_id: variantId,
    quantity,
    price_ex_tax: price,
    total_ex_tax: total,
  } = each;
  // A line's name is its product's alone, so its variant shows only here.
  const choices = each.product_options.flatMap(({ display_name = '', display_value }) =>
    display_value === undefined ? [] : `${display_name}: ${display_value}`,
  );
  return {
    externalId: String(each.id),
    locator: productId && variantId ? locatorOf({ productId, variantId }) : undefined,
    sku: each.sku,
    title: each.name ?? '',
    personalisation: storableText(choices.join('\n'), 2000) || undefined,
    virtual: each.type !== 'physical',
    price,
    total: totalAfter(
      each.applied_discounts.map(({ amount }) => amount),
      { price, quantity },
      total,
    ),
    quantity,
    cancelled,
    shippedInPart: isDispatched(status) ? 0 : each.quantity_shipped,
  };
}
