import { z } from 'zod';
import { DATE_ORDERS } from '../files/dates.ts';
import { config } from './config.ts';
import { amount, id, requiredText } from './scalars.ts';
import { task } from './task.ts';

export const fileKind = z.enum(['products', 'sales']);
export type FileKind = z.output<typeof fileKind>;

/** By header, the field that a column holds. Null leaves the column out. */
export const columnChoices = z.record(z.string().max(250), z.string().max(60).nullable());
export type ColumnChoices = z.output<typeof columnChoices>;

const readSettings = {
  /** Laid over the saved or proposed mapping. */
  columns: columnChoices,
  /** Settles a column whose own cells do not show whether `1,234` is a thousand or one. */
  decimal: z.enum(['point', 'comma']),
  /** Keeps the mapping for later files with the same headers. */
  saveMapping: z.boolean(),
};

export const productSettings = z
  .strictObject({
    ...readSettings,
    mode: z.enum(['both', 'create', 'update']),
    /** With `keep`, only new products get the file's quantity. */
    quantity: z.enum(['set', 'add', 'keep']),
  })
  .partial();
export type ProductSettings = z.output<typeof productSettings>;

export const metricsChannelName = requiredText(100);

export const salesSettings = z
  .strictObject({
    ...readSettings,
    /** Settles a column such as 03/04/2026. */
    dates: z.enum(DATE_ORDERS),
    /** For the rows that have no date. */
    date: z.iso
      .date('Give a date such as 2026-03-01.')
      .regex(/^(19[7-9]|20)/, 'Give a year from 1970 to 2099.'),
    /** For the rows that name no currency. */
    currency: config.shape.currency,
    /** The name of the metrics channel, which is made if there is none. */
    channel: metricsChannelName,
  })
  .partial();
export type SalesSettings = z.output<typeof salesSettings>;

export const savedMapping = z.object({ id, columns: columnChoices });
export type SavedMapping = z.output<typeof savedMapping>;

export const uploadAnswer = z.object({
  file_id: id,
  file_name: z.string(),
  row_count: z.int(),
  layout: z.string(),
  columns: z.array(z.string()),
  /** The saved or proposed mapping. */
  mapping: columnChoices,
  /** The first rows, by header. */
  samples: z.array(z.record(z.string(), z.string())),
  warnings: z.array(z.string()),
});
export type UploadAnswer = z.output<typeof uploadAnswer>;

/** The file as understood, before duplicates and faulty rows are set aside. */
const totals = z.object({
  items: z.int(),
  quantity: z.number(),
  value: amount,
  /** Only where a file holds several currencies. `value` is then that of its commonest. */
  values: z.record(z.string(), amount).optional(),
});
export type Totals = z.output<typeof totals>;

const preview = z.object({
  layout: z.string(),
  layoutName: z.string(),
  read: totals,
  mapping: columnChoices,
  warnings: z.array(z.string()),
  /** The first of them. A row with a problem is refused unless its message says otherwise. */
  problems: z.array(z.object({ row: z.int(), message: z.string() })),
  problemCount: z.int(),
});

const change = z.object({ label: z.string(), from: z.string(), to: z.string() });
const previewRow = z.object({
  row: z.int(),
  sku: z.string(),
  title: z.string(),
  changes: z.array(change),
});
export type PreviewRow = z.output<typeof previewRow>;

export const productPreview = preview.extend({
  counts: z.record(z.enum(['created', 'updated', 'unchanged', 'ignored', 'refused']), z.int()),
  /** The first rows of each kind. */
  created: z.array(previewRow),
  updated: z.array(previewRow),
  unchanged: z.array(previewRow),
  /** What else the import would create. */
  /** How many existing products' stock would change. */
  stockChanges: z.int(),
  newTags: z.array(z.string()),
  newVendors: z.array(z.string()),
});
export type ProductPreview = z.output<typeof productPreview>;

export const soldItem = z.object({
  sku: z.string().nullable(),
  title: z.string(),
  quantity: z.int(),
});
export type SoldItem = z.output<typeof soldItem>;

export const salesPreview = preview.extend({
  /**
   * `repeated` lines came with an earlier import, and the `updated` among them take another SKU, or a value.
   * `cancelled` lines of earlier imports stop counting. `ordered` ones came from a connected channel.
   */
  counts: z.record(
    z.enum(['created', 'repeated', 'updated', 'cancelled', 'ordered', 'refused']),
    z.int(),
  ),
  channel: z.string(),
  currency: z.string(),
  /** The file has no dates, and none was given. */
  needsDate: z.boolean(),
  first_day: z.string().nullable(),
  last_day: z.string().nullable(),
  /** The best sellers among the items that are no product. */
  unmatched: z.array(soldItem),
  unmatchedCount: z.int(),
});
export type SalesPreview = z.output<typeof salesPreview>;

export const importRecord = z.object({
  id,
  file_name: z.string(),
  layout: z.string(),
  author: z.string(),
  created_at: z.string(),
  channel: z.object({ id, name: z.string() }).nullable(),
  task,
  /** Present once someone has asked to undo it. */
  undo: task.nullable(),
});
export type ImportRecord = z.output<typeof importRecord>;

export const metricsChannel = z.object({ id, name: z.string(), created_at: z.string() });
export type MetricsChannel = z.output<typeof metricsChannel>;

/** `value` needs ValueView. */
const salesFigures = z.object({
  currency: z.string(),
  lines: z.int(),
  quantity: z.int(),
  value: amount.optional(),
});

export const channelHistory = z.object({
  channel: metricsChannel,
  first_day: z.string().nullable(),
  last_day: z.string().nullable(),
  totals: z.array(salesFigures),
  /** Newest first. */
  months: z.array(salesFigures.extend({ month: z.string() })),
  /** Lines that are not counted, because a connected channel has brought their order. */
  orderedLines: z.int(),
  bestSellers: z.array(soldItem.extend({ product_id: id })),
  unmatched: z.array(soldItem),
  unmatchedCount: z.int(),
});
export type ChannelHistory = z.output<typeof channelHistory>;
