import { z } from 'zod';
import { component, group, product, productChanges } from './product.ts';
import { amount, id } from './scalars.ts';

// What scripts get. Devices mirror less, and work out the rest for themselves.

export const apiDetail = product.shape.detail
  .required({ packageQuantity: true, weightUnit: true })
  .extend({ product_id: id, cost: product.shape.cost, pieceCost: product.shape.pieceCost });
export type ApiDetail = z.output<typeof apiDetail>;

export const apiListing = z.object({
  id,
  product_id: id.nullable(),
  channel: id,
  locator: z.string(),
  /** The listing's own price. Without one it follows the product's. */
  price: amount.nullable().optional(),
  /** The quantity that the channel should hold. */
  push: z.int().nullable(),
  /** What the channel last accepted or reported. */
  quantity: z.int().nullable(),
  max_quantity: z.int().nullable(),
  error: z.string().nullable(),
  linked: z.boolean(),
  disable_push: z.boolean(),
  is_push_queued: z.boolean(),
  has_remote_reports: z.boolean(),
  has_remote_issues: z.boolean(),
  fulfillment: z.enum(['seller', 'marketplace']),
  calculation_id: id.nullable(),
  calculationId: id.nullable(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type ApiListing = z.output<typeof apiListing>;

const calculator = id.nullable();

export const apiProduct = product.extend({
  status_at: z.string(),
  /** 0 when it is in no group. */
  group_id: z.int(),
  cost_calc_id: calculator,
  base_calc_id: calculator,
  costCalcId: calculator,
  baseCalcId: calculator,
  detail: apiDetail.omit({ product_id: true }),
  listings: z.array(product.shape.listings.element.extend(apiListing.shape)),
  listings_count: z.int(),
  /** The packs that it is part of, with how many of it each holds. */
  componentOf: z.array(component),
});
export type ApiProduct = z.output<typeof apiProduct>;

export const apiGroup = group.extend({ sku: z.string(), product_ids: z.array(id) });
export type ApiGroup = z.output<typeof apiGroup>;

export const bulkChanges = productChanges.pick({
  status: true,
  location: true,
  tagged: true,
  vendor_id: true,
  threshold: true,
});
