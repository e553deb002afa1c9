import { z } from 'zod';
import { OrderStatus } from '../orders/status.ts';
import { SHIPPING_METHOD_MACROS } from '../orders/shipping-method-macros.ts';
import { DECIMAL_TEXT, NOT_DECIMAL } from '../products/value-formats.ts';
import { address } from './order.ts';
import { email, id, requiredText, text } from './scalars.ts';

/** A number kept as text, so that no digit is lost to a float. */
export const decimalText = z.codec(
  z.union([z.string(), z.number()], NOT_DECIMAL),
  z.string().regex(DECIMAL_TEXT, NOT_DECIMAL),
  { decode: (value) => String(value).trim(), encode: (value) => value },
);

export const constantName = z
  .string()
  .regex(/^VAR_[A-Z0-9_]{1,40}$/, 'Use VAR_ followed by capital letters, digits or _.');

const customField = {
  /** The name that products store the value under, and that formulas call it by. */
  form_id: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,39}$/, 'Use small letters, digits and _, starting with a letter.'),
  label: text(60).default(''),
  /** Shown as an amount of money. */
  currency: z.boolean().default(false),
  /** Shown among a product's main fields. */
  primary: z.boolean().default(false),
  /** Shown among its further fields. */
  other: z.boolean().default(true),
};

const customCalcField = z.strictObject({
  ...customField,
  /** Used for a product that has no value of its own. */
  default: decimalText.nullable().default(null),
  /** Shown with the costs, and like them only to users with CostView. */
  cost: z.boolean().default(false),
});

const customProductField = z.strictObject({
  ...customField,
  type: z.enum(['text', 'number', 'date', 'checkbox']).default('text'),
});

function fieldList<Field extends z.ZodType<{ form_id: string }>>(field: Field): z.ZodArray<Field> {
  return z
    .array(field)
    .max(50)
    .superRefine((fields, context) => {
      fields.forEach(({ form_id }, index) => {
        if (fields.findIndex((other) => other.form_id === form_id) === index) return;
        context.addIssue({
          code: 'custom',
          path: [index, 'form_id'],
          message: 'Another field has this name.',
        });
      });
    });
}

const shippingMethodRule = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('macro'), macro: z.enum(SHIPPING_METHOD_MACROS) }),
  z.strictObject({
    /** `search` replaces the whole method when it matches, `replace` only the matching part. */
    type: z.enum(['search', 'replace']),
    search: requiredText(200),
    replace: text(200).default(''),
    wrap: text(40).default(''),
    final: z.boolean().default(false),
  }),
]);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZone = requiredText(60).refine(
  isTimeZone,
  'Give a time zone such as America/Chicago.',
);

export const config = z.object({
  country: z.string().regex(/^[A-Z]{3}$/, 'Give a three-letter country code such as USA.'),
  currency: z
    .string()
    .refine(
      (code) => Intl.supportedValuesOf('currency').includes(code),
      'Give a currency code such as USD.',
    ),
  timezone: timeZone,
  channel_sort: z
    .array(id)
    .max(200)
    .refine((ids) => new Set(ids).size === ids.length, 'Name each channel once.'),
  enable_shipping: z.boolean(),
  enable_stamps: z.boolean(),
  enable_bundles: z.boolean(),
  custom_calc_fields: fieldList(customCalcField),
  custom_product_fields: fieldList(customProductField),
  /** Whether a product's location shows in product lists (`primary`) and on order lines (`detail`). */
  location_display: z.strictObject({ primary: z.boolean(), detail: z.boolean() }),
  notification_addresses: z.array(email).max(20),
  store_address: address.strict(),
  billing_address: address.strict(),
  forward_orders: z.boolean(),
  forward_others: z.boolean(),
  get_missing_orders_hour: z.int().min(0).max(23),
  after_wait_status: z.literal([OrderStatus.Ready, OrderStatus.Packed, OrderStatus.Check]),
  shipping_method_rules: z.array(shippingMethodRule).max(100),
  /** By channel id: the days until a closed order's buyer data is erased, or null for never. */
  buyer_data_days: z.record(
    z.string().regex(/^[1-9]\d{0,14}$/, 'Give a channel id.'),
    z.int().min(1, 'Give 1 day or more.').max(3650, 'Give at most 3650 days.').nullable(),
  ),
  packing_sort: z.enum(['location', 'sku', 'title', 'line']),
  /** The id of the uploaded logo. */
  packing_logo: id.nullable(),
  packing_footer: text(2000),
  group_sku_pattern: requiredText(100),
  insert_exact_match: z.boolean(),
  cost_precision: z.literal([2, 3]),
  constants: z.record(constantName, decimalText),
});
export type Config = z.output<typeof config>;

/** The settings as one user gets them. */
export const visibleConfig = config.partial({
  constants: true,
  custom_calc_fields: true,
  billing_address: true,
  notification_addresses: true,
  forward_orders: true,
  forward_others: true,
});
export type VisibleConfig = z.output<typeof visibleConfig>;
