import { z } from 'zod';
import { MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import { instant } from '../../../domain/wire/scalars.ts';
import { identifier, optional, prose } from '../fields.ts';
import { listOf } from './api.ts';
import { money } from './money.ts';

/** Goods that are sold by measure have a fraction. */
const quantity = z.string().transform(Number).pipe(z.number().min(0).max(1_000_000));

const line = z.object({
  uid: identifier,
  name: prose(300),
  variation_name: prose(150),
  note: prose(1000),
  quantity,
  catalog_object_id: optional(identifier),
  item_type: z.string().default('ITEM'),
  modifiers: listOf(z.object({ name: prose(200) })),
  base_price_money: money.optional(),
  total_money: money.optional(),
  total_tax_money: money.optional(),
  total_service_charge_money: money.optional(),
});
export type Line = z.output<typeof line>;

const recipient = z.object({
  display_name: prose(200),
  email_address: prose(254),
  phone_number: prose(60),
  address: z
    .object({
      address_line_1: prose(300),
      address_line_2: prose(150),
      address_line_3: prose(140),
      locality: prose(200),
      administrative_district_level_1: prose(100),
      postal_code: prose(40),
      country: prose(100),
    })
    .optional(),
});
export type Recipient = z.output<typeof recipient>;

const fulfillment = z.object({
  uid: z.string().optional(),
  type: z.string(),
  state: z.string().default('PROPOSED'),
  entries: listOf(z.object({ line_item_uid: z.string(), quantity })),
  shipment_details: z
    .object({
      recipient: recipient.optional(),
      carrier: prose(100),
      shipping_type: prose(200),
      tracking_number: prose(100),
      expected_shipped_at: optional(instant),
      shipped_at: optional(instant),
    })
    .optional(),
  pickup_details: z
    .object({ recipient: recipient.optional(), picked_up_at: optional(instant) })
    .optional(),
  delivery_details: z
    .object({ recipient: recipient.optional(), completed_at: optional(instant) })
    .optional(),
});
export type Fulfillment = z.output<typeof fulfillment>;

export const order = z.object({
  id: identifier,
  location_id: z.string(),
  /** Only an order that was made through the API has one. */
  version: z.int().optional(),
  state: z.string().default('OPEN'),
  reference_id: prose(200),
  source: z.object({ name: prose(100) }).optional(),
  created_at: instant,
  updated_at: instant,
  closed_at: optional(instant),
  line_items: z.array(line).max(MAX_ORDER_LINES).default([]),
  fulfillments: listOf(fulfillment),
  service_charges: listOf(z.object({ name: prose(200), applied_money: money.optional() })),
  net_amount_due_money: z.object({ amount: z.int().default(0) }).optional(),
  returns: listOf(
    z.object({
      source_order_id: optional(identifier),
      return_line_items: listOf(
        z.object({ source_line_item_uid: z.string().optional(), quantity }),
      ),
    }),
  ),
});
export type Order = z.output<typeof order>;

/** Square has one field for a tracking number, so several stand in it with commas between. */
export function trackingNumbersOf({ shipment_details }: Fulfillment): string[] {
  return (shipment_details?.tracking_number ?? '')
    .split(',')
    .map((number) => number.trim())
    .filter(Boolean);
}
