import { z } from 'zod';
import {
  hasStorableTotal,
  lineQuantity,
  MAX_ORDER_LINES,
  TOTAL_TOO_LARGE,
} from '../../../domain/wire/order.ts';
import { count, instant, money, requiredText, units } from '../../../domain/wire/scalars.ts';
import { storableText } from '../../../domain/text.ts';

export const BASE_PATH = '/oblivia/v1';
export const MAX_BATCH = 100;

const identifier = requiredText(200);

/** Shops write "nothing" as null, as an empty string or by leaving the field out. */
function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> | undefined, z.input<Schema> | null | undefined> {
  const blankToUndefined = (value: unknown): unknown =>
    value === null || value === '' ? undefined : value;
  return z.preprocess(blankToUndefined, schema.optional()) as z.ZodType<
    z.output<Schema> | undefined,
    z.input<Schema>
  >;
}

/** Text that is only shown is cut to length, because an order must not be lost over a long title. */
function prose(maxLength: number): z.ZodType<string | undefined, string | null | undefined> {
  return optional(z.string().transform((text) => storableText(text, maxLength)));
}

export const listing = z.object({
  id: identifier,
  sku: prose(200).optional(),
  title: prose(500).optional(),
  price: optional(money(2)).optional(),
  quantity: optional(units).optional(),
});

const line = z
  .object({
    id: identifier,
    listing_id: optional(identifier).optional(),
    sku: prose(200).optional(),
    title: prose(500).optional(),
    personalisation: prose(2000).optional(),
    quantity: lineQuantity,
    cancelled_quantity: count.default(0),
    shipped_quantity: count.default(0),
    price: money(3),
    total: optional(money(3)).optional(),
    digital: z.boolean().default(false),
  })
  .refine(hasStorableTotal, TOTAL_TOO_LARGE);

const address = z
  .object({
    name: prose(200),
    company: prose(200),
    line1: prose(300),
    line2: prose(300),
    city: prose(200),
    region: prose(100),
    postal_code: prose(40),
    country: prose(100),
    phone: prose(60),
  })
  .partial();

const tracking = z.object({ number: requiredText(100), carrier: prose(100).optional() });

export const order = z.object({
  id: identifier,
  number: prose(200).optional(),
  status: z.string(),
  cancel_requested: z.boolean().default(false),
  currency: z.string().regex(/^[A-Z]{3}$/),
  created_at: instant,
  updated_at: instant,
  shipped_at: optional(instant).optional(),
  ship_after: optional(instant).optional(),
  ship_by: optional(instant).optional(),
  pick_up: z.boolean().default(false),
  email: prose(254).optional(),
  gift_message: prose(2000).optional(),
  address: optional(address).optional(),
  shipping_method: prose(200).optional(),
  shipping_paid: optional(money(3)).optional(),
  tracking: z.array(tracking).max(100).default([]),
  lines: z.array(line).min(1).max(MAX_ORDER_LINES),
});

const next_cursor = optional(z.string()).optional();

// Records are parsed one at a time, so that a faulty one does not hold up its page.
export const listingPage = z.object({ listings: z.array(z.unknown()), next_cursor });
export const orderPage = z.object({
  orders: z.array(z.unknown()),
  next_cursor,
  as_of: optional(instant).optional(),
});

export const store = z.object({ name: z.string() });
export const webhook = z.object({ order });

export const batchRequest = z.object({
  updates: z
    .array(z.object({ id: identifier, quantity: count, price: z.string().optional() }))
    .max(MAX_BATCH),
});
export const batchAnswer = z.object({
  results: z.array(z.object({ id: z.string(), error: prose(300).optional() })),
});
export const shipmentRequest = z.object({ shipped_at: instant, tracking: z.array(tracking) });
export const webhookRequest = z.object({ url: z.url() });
