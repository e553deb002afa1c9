import { z } from 'zod';
import { COST_DECIMALS } from '../money.ts';
import { component } from './product.ts';
import { amount, count, day, email, id, money, requiredText, text } from './scalars.ts';

const MAX_LINE_UNITS = 1_000_000;
export const MAX_LINES = 500;

const vendorFields = z.strictObject({
  name: requiredText(200),
  contact: text(200),
  website: text(500),
  email: z.union([z.literal(''), email], 'Give an e-mail address such as name@example.com.'),
  phone: text(50),
  fax: text(50),
  address: text(1000),
  /** Days from ordering to delivery. */
  lead_time: z.int().min(0).max(1000, 'Give at most 1000 days.'),
  notes: text(5000),
});

export const vendorChanges = vendorFields.partial();
export type VendorChanges = z.output<typeof vendorChanges>;

export const newVendor = vendorChanges.required({ name: true });
export type NewVendor = z.output<typeof newVendor>;

export const vendor = z.object({
  id,
  version: z.int(),
  ...vendorFields.shape,
  email: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Vendor = z.output<typeof vendor>;

/** Each `quantity` is units of the product in one unit of the line: 12 for a case of 12. */
export const lineProducts = z.array(component).max(50);
export type LineProducts = z.output<typeof lineProducts>;

export const lineChanges = z
  .strictObject({
    name: requiredText(500),
    code: text(100),
    quantity: z.int().min(1, 'Order at least 1.').max(MAX_LINE_UNITS),
    unit_cost: money(COST_DECIMALS).nullable(),
    products: lineProducts,
  })
  .partial();
export type LineChanges = z.output<typeof lineChanges>;

export const newLine = lineChanges.required({ name: true, quantity: true });
export type NewLine = z.output<typeof newLine>;

export const purchaseOrderChanges = z
  .strictObject({
    vendor_id: id,
    po_number: requiredText(50),
    ordered_on: day,
    expected_on: day.nullable(),
    notes: text(5000),
    draft: z
      .boolean()
      .describe('Not yet placed with the vendor. It counts as incoming all the same'),
  })
  .partial();
export type PurchaseOrderChanges = z.output<typeof purchaseOrderChanges>;

export const newPurchaseOrder = purchaseOrderChanges
  .required({ vendor_id: true })
  .extend({ lines: z.array(newLine).max(MAX_LINES).optional() });
export type NewPurchaseOrder = z.output<typeof newPurchaseOrder>;

export const delivery = z.strictObject({
  lines: z
    .array(
      z.strictObject({
        lineId: id,
        /** Units of the line. A negative number takes back a mistake. */
        quantity: z
          .int()
          .min(-MAX_LINE_UNITS)
          .max(MAX_LINE_UNITS)
          .refine((quantity) => quantity !== 0, 'Give a number other than 0.'),
        /** What the sender believed had been received so far. */
        receivedBefore: count,
        /** What the sender believed that one unit puts on the shelf. */
        stockPerUnit: z.int().optional(),
      }),
    )
    .min(1, 'Name at least one line.')
    .max(MAX_LINES),
  /** The sender has confirmed that this is more than was ordered. */
  allowExcess: z.boolean().optional(),
});
export type Delivery = z.output<typeof delivery>;

/** `unit_cost` needs CostView. */
export const purchaseLine = z.object({
  id,
  name: z.string(),
  code: z.string(),
  quantity: z.int(),
  received: z.int(),
  unit_cost: amount.nullable().optional(),
  products: z.array(
    z.object({ product_id: id, quantity: z.int(), applied_at: z.string().nullable() }),
  ),
});
export type PurchaseLine = z.output<typeof purchaseLine>;

export const purchaseOrder = z.object({
  id,
  version: z.int(),
  vendor_id: id,
  vendor_name: z.string(),
  po_number: z.string(),
  ordered_on: z.string(),
  expected_on: z.string().nullable(),
  completed_on: z.string().nullable(),
  draft: z.boolean(),
  notes: z.string(),
  lines: z.array(purchaseLine),
  created_at: z.string(),
  updated_at: z.string(),
});
export type PurchaseOrder = z.output<typeof purchaseOrder>;
