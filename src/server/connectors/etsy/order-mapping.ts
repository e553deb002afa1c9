import { z } from 'zod';
import { NO_MONEY } from '../../../domain/money.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { SECOND_MS, type Instant } from '../../../domain/time.ts';
import { lineQuantity, MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { withOrderDiscount } from '../discounts.ts';
import { optional, prose, entityProse } from '../fields.ts';
import { locatorOf, money, propertyValue } from './records.ts';

/** Etsy's property for what the buyer typed. */
const PERSONALISATION = 54;

const epoch = z
  .int()
  .min(0)
  .max(1e11)
  .transform((seconds) => new Date(seconds * SECOND_MS).toISOString());

const chosen = z.object({
  property_id: z.int(),
  question_id: z.int().nullish(),
  formatted_name: entityProse(200),
  formatted_value: entityProse(1500),
});
const isTyped = ({ property_id, question_id }: z.output<typeof chosen>): boolean =>
  property_id === PERSONALISATION || Boolean(question_id);

export const options = z.object({
  variations: z.array(chosen).default([]),
  product_data: z.array(propertyValue).default([]),
});

const transaction = options.extend({
  transaction_id: z.int(),
  listing_id: optional(z.int()),
  title: entityProse(500),
  sku: prose(200),
  quantity: lineQuantity,
  price: money,
  is_digital: z.boolean().default(false),
  shipping_method: entityProse(200),
  shipping_upgrade: entityProse(200),
  shipped_timestamp: optional(epoch),
  expected_ship_date: optional(epoch),
});

export const shipped = z.object({
  status: z.string().transform((status) => status.toLowerCase()),
  is_shipped: z.boolean(),
  shipments: z.array(z.object({ tracking_code: prose(100), carrier_name: prose(100) })).default([]),
});

export const receipt = shipped.extend({
  receipt_id: z.int(),
  created_timestamp: epoch,
  updated_timestamp: epoch,
  name: entityProse(200),
  first_line: entityProse(300),
  second_line: entityProse(300),
  city: entityProse(200),
  state: entityProse(100),
  zip: prose(40),
  country_iso: prose(100),
  buyer_email: prose(254),
  gift_message: entityProse(2000),
  grandtotal: money,
  total_shipping_cost: optional(money),
  discount_amt: optional(money),
  transactions: z.array(transaction).min(1).max(MAX_ORDER_LINES),
});
type Receipt = z.output<typeof receipt>;

function statusOf({ status, is_shipped, transactions }: Receipt): OrderStatus {
  if (status === 'canceled') return OrderStatus.Cancelled;
  if (status === 'fully refunded') return is_shipped ? OrderStatus.Returned : OrderStatus.Cancelled;
  if (status === 'partially refunded')
    return is_shipped ? OrderStatus.PartiallyReturned : OrderStatus.Check;
  if (status === 'open' || status === 'payment processing') return OrderStatus.Waiting;
  if (status !== 'paid' && status !== 'completed' && !is_shipped) return OrderStatus.Unknown;
  if (transactions.every(({ is_digital }) => is_digital)) return OrderStatus.Virtual;
  return status === 'completed' || is_shipped ? OrderStatus.Shipped : OrderStatus.Ready;
}

function toLine(line: Receipt['transactions'][number]): ChannelOrderLine {
  const describe = (each: z.output<typeof chosen>): string =>
    `${each.formatted_name ?? ''}: ${each.formatted_value ?? ''}`;
  const picked = line.variations.filter((each) => !isTyped(each));
  return {
    externalId: String(line.transaction_id),
    // The words in `variations` differ from the listing's own, so only `product_data` can name one.
    locator:
      line.listing_id === undefined || lacksProductData(line)
        ? undefined
        : locatorOf(line.listing_id, line.product_data),
    sku: line.sku,
    title: [line.title, ...picked.map(describe)].filter(Boolean).join(', '),
    personalisation: line.variations.filter(isTyped).map(describe).join('\n') || undefined,
    virtual: line.is_digital,
    price: line.price.mills,
    quantity: line.quantity,
    cancelled: 0,
    shippedInPart: 0,
  };
}

export function toOrder(order: Receipt): ChannelOrder {
  const { transactions, name, first_line, second_line, city, state, zip, country_iso } = order;
  const earliest = (field: 'shipped_timestamp' | 'expected_ship_date'): Instant | undefined =>
    transactions.map((line) => line[field]).sort()[0];
  return {
    externalId: String(order.receipt_id),
    portal: 'etsy',
    status: statusOf(order),
    cancelRequested: false,
    fulfilledBy: 'seller',
    currency: order.grandtotal.currency,
    placedAt: order.created_timestamp,
    updatedAt: order.updated_timestamp,
    shippedAt: order.is_shipped
      ? (earliest('shipped_timestamp') ?? order.updated_timestamp)
      : undefined,
    shipBy: earliest('expected_ship_date'),
    pickUp: false,
    address: first_line
      ? {
          name,
          address: first_line,
          address2: second_line,
          city,
          state,
          postalCode: zip,
          country: country_iso,
        }
      : undefined,
    email: order.buyer_email,
    giftMessage: order.gift_message,
    shippingMethod: transactions
      .map((line) => line.shipping_upgrade ?? line.shipping_method)
      .find(Boolean),
    shippingPaid: order.total_shipping_cost?.mills,
    tracking: order.shipments.flatMap(({ tracking_code, carrier_name }) =>
      tracking_code ? { number: tracking_code, carrier: carrier_name } : [],
    ),
    lines: withOrderDiscount(transactions.map(toLine), order.discount_amt?.mills ?? NO_MONEY),
  };
}

export function lacksProductData({ variations, product_data }: z.output<typeof options>): boolean {
  return product_data.length === 0 && !variations.every(isTyped);
}
