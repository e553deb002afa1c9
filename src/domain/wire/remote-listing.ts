import { z } from 'zod';
import { productChanges } from './product.ts';
import { id } from './scalars.ts';
import { task } from './task.ts';

const match = z.object({
  product_id: id,
  /** From 1 to 100. */
  score: z.int(),
  /** The strongest evidence. */
  type: z.enum(['sku', 'barcode', 'title']),
});
export type Match = z.output<typeof match>;

const shownMatch = match.extend({ sku: z.string(), title: z.string() });
export type ShownMatch = z.output<typeof shownMatch>;

/** What a product made from a listing is called instead. */
export const overrides = productChanges.pick({ sku: true, title: true });
export type Overrides = z.output<typeof overrides>;

/** How a batch last failed with a listing, and the names that it was asked to give. */
const importResult = z.object({
  ...overrides.shape,
  success: z.literal(false),
  message: z.string(),
});
export type ImportResult = z.output<typeof importResult>;

/** An imported listing that has no product yet. */
export const remoteListing = z.object({
  id,
  channel: id,
  /** The channel's type. */
  type: z.string(),
  locator: z.string(),
  sku: z.string().nullable(),
  title: z.string(),
  barcode: z.string().nullable(),
  /** What sets a variation apart. */
  options: z.record(z.string(), z.string()),
  price: z.string().nullable().optional(),
  quantity: z.int().nullable(),
  created_at: z.string(),
  /** The best first. They name products, so they need ProductView. */
  matches: z.array(shownMatch),
  /** That of its best match. */
  match_type: z.enum([...match.shape.type.options, 'none']),
  import: importResult.optional(),
});
export type RemoteListing = z.output<typeof remoteListing>;

/** What is to become of one listing in a batch. */
export const decision = z.discriminatedUnion('action', [
  z.strictObject({ id, action: z.literal('attach'), product_id: id }),
  overrides.extend({ id, action: z.literal('create') }),
]);
export type Decision = z.output<typeof decision>;

/** A channel's latest import, or its reprocessing, which begins at the second step. */
export const importJob = z.object({
  channelId: id,
  status: z.enum([...task.shape.status.options, 'unknown']),
  at: z.string().nullable(),
  atEnd: z.string().nullable(),
  /** Counts from 1. */
  stepId: z.int(),
  stepOf: z.int(),
  /** Within the step. */
  done: z.int(),
  total: z.int().nullable(),
  counts: z.object({
    /** Every record that the channel gave. */
    raw: z.int(),
    /** Those that were linked before. */
    existing: z.int(),
    /** Those that the job linked. */
    linked: z.int(),
    /** Those without a product now. */
    unlinked: z.int(),
    /** Records that could not be read, and links whose listing is gone. */
    broken: z.int(),
  }),
  problems: z.array(z.string()),
  message: z.string().nullable(),
});
export type ImportJob = z.output<typeof importJob>;
