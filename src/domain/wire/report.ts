import { z } from 'zod';
import { DEFAULT_COVER_DAYS } from '../reports/velocity.ts';
import { timeZone } from './config.ts';
import { amount, count, day, id } from './scalars.ts';

export const rangeQuery = z.object({
  start: day.optional().describe('By default 29 days before the end'),
  end: day.optional().describe('Included. By default today'),
  timezone: timeZone.optional().describe("By default the account's"),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'Give a currency code such as USD.')
    .optional()
    .describe("Whose sales the amounts sum. By default the account's"),
});
export type RangeQuery = z.output<typeof rangeQuery>;

export const reorderQuery = rangeQuery.extend({
  cover: z.coerce
    .number()
    .pipe(z.int().min(1).max(365, 'Give at most 365 days.'))
    .default(DEFAULT_COVER_DAYS)
    .describe('How many days a delivery should last'),
});

/** Counts cover every sale. Amounts sum those in `currency` alone. */
const period = {
  start: z.string(),
  end: z.string(),
  currency: z.string(),
  /** All in which something was sold. */
  currencies: z.array(z.string()),
};

export const orderChart = z.object({
  ...period,
  data: z.array(z.object({ date: z.string(), count: z.int(), value: amount.optional() })),
});
export type OrderChart = z.output<typeof orderChart>;

/** Averages for an order. */
export const lineChart = z.object({
  data: z.array(z.object({ date: z.string(), lines: z.number(), quantity: z.number() })),
});
export type LineChart = z.output<typeof lineChart>;

const sold = { units: z.int(), revenue: amount.optional() };
const named = { product_id: id, sku: z.string(), title: z.string() };

export const salesReport = z.object({
  ...period,
  total: z.object({
    count: z.int(),
    ...sold,
    returned: amount.optional().describe('What returns of orders have taken off the revenue'),
  }),
  channels: z.array(
    z.object({
      /** A metrics channel has ids of its own. */
      kind: z.enum(['channel', 'metrics']),
      id,
      name: z.string(),
      count: z.int(),
      ...sold,
      /** One for each day. */
      counts: z.array(z.int()),
      revenues: z.array(amount).optional(),
    }),
  ),
  best_sellers: z.array(z.object({ ...named, ...sold })),
});
export type SalesReport = z.output<typeof salesReport>;

const tagFigures = z.object({
  products: z.int(),
  on_hand: z.int(),
  ...sold,
  cost: amount.optional(),
  margin: amount.optional(),
  margin_percent: z.number().nullable().optional(),
  stock_value: amount.optional(),
  /** Sold units that have no cost, and so are left out of the margin. */
  uncosted_units: z.int().optional(),
});
export type TagFigures = z.output<typeof tagFigures>;

export const tagReport = z.object({
  ...period,
  /** In the order of the tree. */
  tags: z.array(
    tagFigures.extend({ id, parent_id: id.nullable(), name: z.string(), path: z.string() }),
  ),
  untagged: tagFigures,
  /** Sales that belong to no product. */
  unlinked: tagFigures,
  total: tagFigures,
});
export type TagReport = z.output<typeof tagReport>;

const paced = {
  ...named,
  quantity: z.int(),
  incoming: z.int(),
  units: z.int(),
  days_in_stock: z.int(),
  per_day: z.number(),
};

export const velocityReport = z.object({
  start: z.string(),
  end: z.string(),
  products: z.array(
    z.object({
      ...paced,
      /** Over as many days just before the start. */
      per_day_before: z.number(),
      trend_percent: z.int().nullable(),
      days_of_cover: z.int().nullable(),
    }),
  ),
});
export type VelocityReport = z.output<typeof velocityReport>;

export const reorderReport = z.object({
  cover: z.int(),
  suggestions: z.array(
    z.object({
      ...paced,
      vendor_id: id.nullable(),
      vendor_name: z.string().optional(),
      lead_time: z.int(),
      threshold: z.int(),
      reorder_quantity: z.int(),
      /** Units that will sell during the lead time and the cover. */
      demand: z.int(),
      shortfall: z.int(),
      suggested: z.int(),
    }),
  ),
});
export type ReorderReport = z.output<typeof reorderReport>;

export const reorderLines = z
  .array(
    z.strictObject({
      product_id: id,
      quantity: z.int().min(1, 'Order at least 1.').max(1_000_000),
      /** As the suggestion gave it. If it has risen since, the product has just been ordered. */
      incoming: count.optional(),
    }),
  )
  .min(1, 'Name at least one product.')
  .max(2000, 'Order at most 2,000 products at once.');
export type ReorderLines = z.output<typeof reorderLines>;
