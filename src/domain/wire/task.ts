import { z } from 'zod';
import { id } from './scalars.ts';

/** Long work that a person started and can watch. */
export const task = z.object({
  id,
  kind: z.enum([
    'product-import',
    'product-undo',
    'sales-import',
    'listing-import',
    'listing-batch',
    'reprice',
    'labels',
  ]),
  status: z.enum(['running', 'done', 'failed']),
  done: z.int(),
  total: z.int().nullable(),
  counts: z.record(z.string(), z.int()),
  problems: z.array(z.object({ row: z.int().optional(), message: z.string() })),
  message: z.string().nullable(),
});
export type Task = z.output<typeof task>;
