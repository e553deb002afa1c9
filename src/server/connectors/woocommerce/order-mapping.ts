import { z } from 'zod';
import { sumOf } from '../../../domain/collections.ts';
import { multiplyMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { storableText } from '../../../domain/text.ts';
import { lineQuantity, MAX_ORDER_LINES, type Address } from '../../../domain/wire/order.ts';
import { id, instant, money } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { currencyCode, fullName, optional, prose, entityProse } from '../fields.ts';
import { locatorOf } from './listings.ts';

/** These times are in UTC without saying so. */
export const gmt = z
  .string()
  .transform((text) => (/T[\d:.]+$/.test(text) ? `${text}Z` : text))
  .pipe(instant);

const address = z.object({
  first_name: entityProse(100),
  last_name: entityProse(100),
  company: entityProse(200),
  address_1: entityProse(300),
  address_2: entityProse(300),
  city: entityProse(200),
  state: prose(100),
  postcode: prose(40),
  country: prose(100),
  phone: prose(60),
  email: prose(254),
});

/** Plug-ins keep values of any shape here. Only text is of use. */
const metaText = entityProse(1000).catch(undefined);
const metaData = z
  .array(
    z.object({ key: metaText, value: z.unknown(), display_key: metaText, display_value: metaText }),
  )
  .default([]);

const line = z.object({
  id,
  name: entityProse(500),
  /** 0 once the product is deleted. */
  product_id: optional(z.int()),
  variation_id: optional(z.int()),
  sku: prose(200),
  quantity: z.literal(0).or(lineQuantity),
  subtotal: money(3),
  total: money(3),
  meta_data: metaData,
});
type Line = z.output<typeof line>;

const refund = z.object({
  date_created_gmt: gmt,
  line_items: z.array(z.object({ quantity: z.int(), meta_data: metaData })),
});
type Refund = z.output<typeof refund>;

export const order = z.object({
  id,
  number: prose(200),
  status: z.string(),
  currency: currencyCode,
  date_created_gmt: gmt,
  date_modified_gmt: gmt,
  date_completed_gmt: optional(gmt),
  billing: address,
  shipping: address,
  shipping_total: money(3),
  shipping_lines: z.array(z.object({ method_id: prose(100), method_title: entityProse(200) })),
  line_items: z.array(line).max(MAX_ORDER_LINES),
  refunds: z.array(refund),
});
type Order = z.output<typeof order>;

const STATUSES = new Map<string, OrderStatus>([
  ['processing', OrderStatus.Ready],
  ['pending', OrderStatus.Waiting],
  ['on-hold', OrderStatus.Waiting],
  ['completed', OrderStatus.Shipped],
  ['cancelled', OrderStatus.Cancelled],
  ['failed', OrderStatus.Cancelled],
  ['trash', OrderStatus.Cancelled],
  ['refunded', OrderStatus.Cancelled],
]);
/** The store takes no stock for these. An order that is on hold has taken it. */
const UNPAID = ['pending', 'failed'];
const PICK_UP_METHODS = ['local_pickup', 'pickup_location'];

export function toOrder(each: Order): ChannelOrder {
  const plainStatus = STATUSES.get(each.status) ?? OrderStatus.Check;
  // An order that is opened again keeps its date of completion.
  const shippedAt = isOpen(plainStatus) ? undefined : each.date_completed_gmt;
  const returns = each.refunds.filter(
    (one) => shippedAt !== undefined && one.date_created_gmt > shippedAt,
  );
  const cancellations = each.refunds.filter((one) => !returns.includes(one));

  let status = plainStatus;
  if (each.status === 'refunded' && shippedAt) status = OrderStatus.Returned;
  if (each.status === 'completed' && each.line_items.some((one) => unitsIn(returns, one) > 0))
    status = OrderStatus.PartiallyReturned;

  const [delivery] = each.shipping_lines;
  return {
    externalId: String(each.id),
    number: each.number,
    portal: 'woocommerce',
    status,
    cancelRequested: false,
    stockUntaken: UNPAID.includes(each.status) ? true : undefined,
    fulfilledBy: 'seller',
    currency: each.currency,
    placedAt: each.date_created_gmt,
    updatedAt: each.date_modified_gmt,
    shippedAt,
    pickUp: PICK_UP_METHODS.includes(delivery?.method_id ?? ''),
    address: addressOf(each),
    email: each.billing.email,
    shippingMethod: delivery?.method_title,
    shippingPaid: each.shipping_total,
    tracking: [],
    lines: each.line_items
      .filter(({ quantity }) => quantity > 0)
      .map((one) =>
        toLine(one, status === OrderStatus.Cancelled ? 0 : unitsIn(cancellations, one)),
      ),
  };
}

/** A refund's lines have ids of their own, and negative quantities. */
function unitsIn(refunds: Refund[], { id }: Line): number {
  const own = refunds
    .flatMap(({ line_items }) => line_items)
    .filter(({ meta_data }) =>
      meta_data.some(({ key, value }) => key === '_refunded_item_id' && Number(value) === id),
    );
  return sumOf(own, ({ quantity }) => Math.abs(quantity));
}

/** A store that has no shipping set up asks only for a billing address. */
function addressOf({ shipping, billing }: Order): Address | undefined {
  const to = shipping.address_1 ? shipping : billing;
  if (!to.address_1) return undefined;
  return {
    name: fullName(to.first_name, to.last_name),
    company: to.company,
    address: to.address_1,
    address2: to.address_2,
    city: to.city,
    state: to.state,
    postalCode: to.postcode,
    country: to.country,
    phone: to.phone ?? billing.phone,
  };
}

function toLine(each: Line, cancelled: number): ChannelOrderLine {
  const { name: title = '', quantity, total } = each;
  // The line's own `price` is a float, and has the coupons taken off.
  const price = Math.round(each.subtotal / quantity) as Mills;
  return {
    externalId: String(each.id),
    locator: each.product_id ? locatorOf(each.product_id, each.variation_id) : undefined,
    sku: each.sku,
    title,
    personalisation: choicesOf(each),
    // An order does not say which of its products are virtual.
    virtual: false,
    price,
    total: total === multiplyMoney(price, quantity) ? undefined : total,
    quantity,
    cancelled,
    shippedInPart: 0,
  };
}

/** What the buyer chose or typed, where the line's name does not end in it. Keys that begin with an underscore are plug-ins' own. */
function choicesOf({ name = '', meta_data }: Line): string | undefined {
  const named = name.split(/ - |, /).slice(1);
  const choices = meta_data.flatMap(({ key = '_', display_key = key, display_value }) =>
    key.startsWith('_') || display_value === undefined || named.includes(display_value)
      ? []
      : `${display_key}: ${display_value}`,
  );
  return storableText(choices.join('\n'), 2000) || undefined;
}
