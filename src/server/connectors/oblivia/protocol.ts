import { z } from 'zod';
import {
  hasStorableTotal,
  lineQuantity,
  MAX_ORDER_LINES,
  TOTAL_TOO_LARGE,
} from '../../../domain/wire/order.ts';
import { count, instant, money, requiredText, units } from '../../../domain/wire/scalars.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';

export const BASE_PATH = '/oblivia/v1';
export const MAX_BATCH = 100;

export const listing = z.object({
  id: identifier,
  sku: prose(200),
  title: prose(500),
  price: optional(money(2)),
  quantity: optional(units),
  barcode: prose(100),
  variant_of: optional(z.object({ id: identifier, title: prose(500) })),
  options: optional(z.record(z.string(), z.coerce.string())),
});

const line = z
  .object({
    id: identifier,
    listing_id: optional(identifier),
    sku: prose(200),
    title: prose(500),
    personalisation: prose(2000),
    quantity: lineQuantity,
    cancelled_quantity: count.default(0),
    shipped_quantity: count.default(0),
    price: money(3),
    total: optional(money(3)),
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

const tracking = z.object({ number: requiredText(100), carrier: prose(100) });

export const order = z.object({
  id: identifier,
  number: prose(200),
  status: z.string(),
  cancel_requested: z.boolean().default(false),
  currency: currencyCode,
  created_at: instant,
  updated_at: instant,
  shipped_at: optional(instant),
  ship_after: optional(instant),
  ship_by: optional(instant),
  pick_up: z.boolean().default(false),
  email: prose(254),
  gift_message: prose(2000),
  address: optional(address),
  shipping_method: prose(200),
  shipping_paid: optional(money(3)),
  tracking: z.array(tracking).max(100).default([]),
  lines: z.array(line).min(1).max(MAX_ORDER_LINES),
});

const next_cursor = optional(z.string());

// Records are parsed one at a time, so that a faulty one does not hold up its page.
export const listingPage = z.object({ listings: z.array(z.unknown()), next_cursor });
export const orderPage = z.object({
  orders: z.array(z.unknown()),
  next_cursor,
  as_of: optional(instant),
});

export const store = z.object({ name: z.string() });
export const webhook = z.object({ order });

export const batchRequest = z.object({
  updates: z
    .array(z.object({ id: identifier, quantity: count, price: z.string().optional() }))
    .max(MAX_BATCH),
});
export const batchAnswer = z.object({
  results: z.array(z.object({ id: z.string(), error: prose(300) })),
});
export const shipmentRequest = z.object({ shipped_at: instant, tracking: z.array(tracking) });
export const webhookRequest = z.object({ url: z.url() });
