import { z } from 'zod';
import { MAX_MILLS } from '../money.ts';
import { HOLD_REASONS } from '../orders/channel-report.ts';
import { HASH_TYPES } from '../orders/flags.ts';
import { amount, email, id, instant, money, orderStatus, requiredText, text } from './scalars.ts';

export const MAX_ORDER_LINES = 1000;
export const lineQuantity = z.int().min(1).max(1_000_000);

export const address = z
  .object({
    name: text(200),
    company: text(200),
    address: text(300),
    address2: text(300),
    city: text(200),
    state: text(100),
    postalCode: text(40),
    country: text(100),
    phone: text(60),
  })
  .partial();
export type Address = z.output<typeof address>;

export const tracking = z.object({ number: requiredText(100), carrier: text(100).optional() });
export type Tracking = z.output<typeof tracking>;

export function hasStorableTotal(line: { price: number; quantity: number }): boolean {
  return line.price * line.quantity <= MAX_MILLS;
}
export const TOTAL_TOO_LARGE = { path: ['price'], error: 'Price times quantity is too large.' };

export const manualOrder = z.strictObject({
  external_id: requiredText(200).optional(),
  /** What to call the order: by default its `external_id`. If that or this is empty, M-1, M-2 and so on. */
  number: text(200).optional(),
  created_at: instant.optional(),
  /** By default an order with goods and no address is one. Its address may hold just a name and phone. */
  pickUp: z.boolean().optional(),
  shippingAddress: address.strict().optional(),
  email: email.optional(),
  shippingMethod: text(200).optional(),
  shippingPaid: money(3).optional(),
  shipBy: instant.optional(),
  giftMessage: text(2000).optional(),
  lines: z
    .array(
      z
        .strictObject({
          product_id: id,
          quantity: lineQuantity,
          price: money(3),
          total: money(3).optional(),
          personalisation: text(2000).optional(),
        })
        .refine(hasStorableTotal, TOTAL_TOO_LARGE),
    )
    .min(1, 'An order needs at least one line.')
    .max(MAX_ORDER_LINES),
});
export type ManualOrder = z.output<typeof manualOrder>;

export const orderUpdate = z
  .strictObject({
    /** The revision that the caller saw. If the order has another by now, nothing is changed. */
    revision: z.int(),
    shippingAddress: address.strict(),
    note: requiredText(5000),
    tracking,
    status: orderStatus,
  })
  .partial();
export type OrderUpdate = z.output<typeof orderUpdate>;

/** `value` is in the account's currency. Other currencies are never added to it. */
const metric = z.object({
  count: z.int(),
  value: amount.optional(),
  other_currencies: z.array(z.object({ currency: z.string(), value: amount })).optional(),
});
export const orderMetrics = z.object({
  ready: metric,
  pending: metric,
  P1Dx0: metric,
  P30Dx0: metric,
});
export type OrderMetrics = z.output<typeof orderMetrics>;

const orderLine = z.object({
  id,
  product_id: id.nullable(),
  locator: z.string().nullable(),
  sku: z.string().nullable(),
  title: z.string(),
  /** What the buyer asked to have engraved, printed or the like. It is erased with the buyer's data. */
  personalisation: z.string().nullable(),
  /** For a pack: the stocked products in one unit, as it was composed when it was sold. */
  parts: z.array(z.object({ product_id: id, quantity: z.int() })).optional(),
  virtual: z.boolean(),
  price: amount.optional(),
  total: amount.optional(),
  quantity: z.int(),
  cancelled: z.int(),
  shipped: z.int(),
  returned: z.int(),
  restocked: z.int(),
  /** There is not enough on hand for this line once earlier orders are served. */
  short: z.boolean(),
});
export type OrderLine = z.output<typeof orderLine>;

const authorType = z.enum(['user', 'channel', 'system']);
export type AuthorType = z.output<typeof authorType>;

const orderNote = z.object({
  /** Null only on a device, while the note waits to be sent. */
  id: id.nullable(),
  client_id: z.string(),
  author_type: authorType,
  author: z.string(),
  content: z.string(),
  created_at: z.string(),
});

const statusChange = z.object({ status: orderStatus, author: z.string(), at: z.string() });

/** Something other than a status change that was done to an order, in words without buyer data. */
const orderEvent = z.object({ text: z.string(), author: z.string(), at: z.string() });

const orderHash = z.object({ type: z.enum(HASH_TYPES), hash: z.string() });
export type OrderHash = z.output<typeof orderHash>;

/** Amounts need ValueView. The address, e-mail and gift message need PiiView. */
export const order = z.object({
  id,
  version: z.int(),
  channel: id,
  external_id: z.string(),
  /** What the buyer and the channel's own screens call the order. */
  number: z.string(),
  portal: z.string(),
  status: orderStatus,
  revision: z.int(),
  hold: z.enum(HOLD_REASONS).nullable(),
  /** The channel is still waiting for payment. */
  unpaid: z.boolean(),
  /** It was cancelled after packing, and nobody has yet said that its box is empty. */
  unpack_due: z.boolean(),
  short: z.boolean(),
  currency: z.string(),
  subtotal: amount.optional(),
  line_count: z.int(),
  confirmation: z.enum(['due', 'sent', 'failed']).nullable(),
  confirmation_error: z.string().nullable(),
  detail: z.object({
    fulfilledBy: z.enum(['seller', 'marketplace']),
    shippingMethod: z.string().nullable(),
    pickUp: z.boolean(),
    shipAfter: z.string().nullable(),
    shipBy: z.string().nullable(),
    shippingAddress: address.nullable().optional(),
    email: z.string().nullable().optional(),
    /** Whether there is or was a gift message, which those who may not read it still need to know. */
    gift: z.boolean(),
    giftMessage: z.string().nullable().optional(),
    shippingPaid: amount.nullable().optional(),
    tracking: z.array(tracking.extend({ client_id: z.string() })),
    /** Whether the server holds buyer data for this order. */
    pii: z.boolean(),
    erased: z.boolean(),
  }),
  /** Keyed hashes of the buyer, for flags and grouping. They outlive the buyer's data. */
  hashes: z.array(orderHash),
  lines: z.array(orderLine),
  notes: z.array(orderNote),
  history: z.array(statusChange),
  events: z.array(orderEvent),
  created_at: z.string(),
  updated_at: z.string(),
  shipped_at: z.string().nullable(),
  closed_at: z.string().nullable(),
});
export type Order = z.output<typeof order>;
