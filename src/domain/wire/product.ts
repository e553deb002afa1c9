import { z } from 'zod';
import { COST_DECIMALS, PRICE_DECIMALS } from '../money.ts';
import { MAX_VARIANTS } from '../products/groups.ts';
import { MAX_SKU_LENGTH } from '../products/sku.ts';
import { ProductStatus, productStatusFromWord } from '../products/status.ts';
import { amount, count, id, money, requiredText, text, units } from './scalars.ts';

export const MAX_TITLE_LENGTH = 500;

const productStatus = z.literal(Object.values(ProductStatus));

const statusWord = z.string().transform((word, context) => {
  const status = productStatusFromWord(word);
  if (status === undefined) context.addIssue({ code: 'custom', message: 'Unknown status.' });
  return status ?? z.NEVER;
});

/** Facts about a product that nothing is queried by. A field that was never set is absent. */
const detail = z
  .object({
    description: text(2000),
    location: text(100),
    brand: text(200),
    manufacturer: text(200),
    packaging: text(200),
    reorderQuantity: count,
    weight: z.number().min(0).max(1e9),
    weightUnit: z.enum(['lb', 'oz', 'kg', 'g']),
    packageQuantity: z.int().min(1).max(1_000_000),
    shipNote: text(1000),
    isVirtual: z.boolean(),
    barcodes: z.array(requiredText(100)).max(20),
  })
  .partial();
export type ProductDetail = z.output<typeof detail>;
export const DETAIL_FIELDS = detail.keyof().options;

/** By `form_id`. Only the fields that are named change, and null empties one. */
const customValues = z.record(
  z.string().max(40),
  z.union([text(500), z.number(), z.null()], 'Give a number or a text of up to 500 characters.'),
);

const namedTexts = z
  .record(requiredText(100), text(500))
  .refine((values) => Object.keys(values).length <= 100, 'Keep to 100 of these.');

export const productChanges = z
  .strictObject({
    sku: requiredText(MAX_SKU_LENGTH),
    title: requiredText(MAX_TITLE_LENGTH),
    price: money(PRICE_DECIMALS).nullable(),
    cost: money(COST_DECIMALS).nullable(),
    /** What the preferred vendor charges for one. */
    pieceCost: money(COST_DECIMALS).nullable(),
    vendor_id: id.nullable(),
    vendor_code: text(100),
    cost_calc_id: id.nullable(),
    base_calc_id: id.nullable(),
    calc_fields: customValues,
    custom_fields: customValues,
    status: z.union([productStatus, statusWord], 'Use 1, 2, 3, active, archive or unlisted.'),
    threshold: count,
    zero_qty: count,
    properties: namedTexts,
    /** What sets a variant apart in its group, such as its size. */
    attributes: namedTexts,
    group_id: id.nullable(),
    /** Every tag that the product is to have. */
    tags: z.array(id).max(200),
    /** By tag id, whether the product is to have it. Its other tags stay. */
    tagged: z.record(z.string().regex(/^[1-9]\d{0,14}$/), z.boolean()),
    ...detail.shape,
    weight: detail.shape.weight.nullable(),
  })
  .partial();
export type ProductChanges = z.output<typeof productChanges>;

/** `quantity` is what can be sold. Giving it posts the difference to the ledger. */
export const productUpdate = productChanges.extend({ quantity: units.optional() });
export type ProductUpdate = z.output<typeof productUpdate>;

export const newProduct = productUpdate.required({ sku: true, title: true });
export type NewProduct = z.output<typeof newProduct>;

export const component = z.strictObject({ product_id: id, quantity: z.int().min(1).max(10_000) });

const groupNames = z.strictObject({
  title: requiredText(MAX_TITLE_LENGTH),
  /** What the group SKU pattern puts in place of `{base_sku}`. */
  base_sku: requiredText(MAX_SKU_LENGTH),
});
export type GroupNames = z.output<typeof groupNames>;

export const newGroup = groupNames.extend({
  product_ids: z
    .array(id)
    .min(1, 'Name at least one product.')
    .max(MAX_VARIANTS, `A group can be given ${MAX_VARIANTS} variants at once.`),
});
export type GroupChanges = Partial<z.output<typeof newGroup>>;

export const group = z.object({ id, title: z.string(), base_sku: z.string() });
export type Group = z.output<typeof group>;

const productListing = z.object({
  id,
  channel: id,
  locator: z.string(),
  /** What the channel last accepted or reported. */
  quantity: z.int().nullable(),
  /** The listing's own price. Without one it follows the product's. */
  price: amount.optional(),
  calculation_id: id.optional(),
  /** Its price was set by hand, so the channel's default calculator leaves it alone. */
  manual_price: z.literal(true).optional(),
  /** Why its calculator failed. */
  price_error: z.string().optional(),
  is_push_queued: z.literal(true).optional(),
  disable_push: z.literal(true).optional(),
  max_quantity: z.int().optional(),
  /** Present when the marketplace ships it from its own warehouse, so nothing is sent. */
  fulfillment: z.literal('marketplace').optional(),
  /** Why the channel cannot be sent anything for it. */
  unmanaged: z.string().optional(),
  /** The newest report of its properties has issues. */
  has_remote_issues: z.literal(true).optional(),
  error: z.string().optional(),
});
export type ProductListing = z.output<typeof productListing>;

/** Prices need PriceView, costs CostView, and the vendor and its code VendorView. */
export const product = z.object({
  id,
  version: z.int(),
  sku: z.string(),
  title: z.string(),
  status: productStatus,
  /** Absent while the product has the status that it was created with. */
  status_at: z.string().optional(),
  price: amount.nullable().optional(),
  cost: amount.nullable().optional(),
  quantity: z.int(),
  on_hand: z.int(),
  reserved: z.int(),
  incoming: z.int(),
  /** The part of what is reserved that lies in packed boxes. */
  packed: z.int().optional(),
  vendor_id: id.optional(),
  vendor_code: z.string().optional(),
  pieceCost: amount.optional(),
  cost_calc_id: id.optional(),
  base_calc_id: id.optional(),
  /** Why the calculator failed. The amount is then the last good one. */
  cost_error: z.string().optional(),
  price_error: z.string().optional(),
  calc_fields: z.record(z.string(), z.string()).optional(),
  custom_fields: z.record(z.string(), z.string()).optional(),
  threshold: z.int(),
  zero_qty: z.int(),
  detail,
  properties: z.record(z.string(), z.string()),
  attributes: z.record(z.string(), z.string()),
  tags: z.array(id),
  group: group.optional(),
  picture_id: id.optional(),
  components: z.array(component),
  listings: z.array(productListing),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Product = z.output<typeof product>;

export const productMetrics = z.object({
  active: z.int(),
  unlisted: z.int(),
  /** Active products that channels are sent 0 of. */
  zeroQty: z.int(),
  /** Products of any status at or below their low-stock level. */
  lowQty: z.int(),
  /** How many active products each channel lists. */
  channels: z.array(z.object({ id, count: z.int() })),
});
export type ProductMetrics = z.output<typeof productMetrics>;

const movementKind = z.enum(['opening', 'adjustment', 'count', 'order', 'moving_in', 'receipt']);
export type MovementKind = z.output<typeof movementKind>;

export const stockMovement = z.object({
  id,
  at: z.string(),
  kind: movementKind,
  on_hand_delta: z.int(),
  reserved_delta: z.int(),
  reason: z.string(),
  author: z.string(),
  order_id: id.nullable(),
  purchase_order_id: id.nullable(),
});
export type StockMovement = z.output<typeof stockMovement>;
