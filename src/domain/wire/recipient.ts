import { z } from 'zod';
import { FlagType, SEARCH_TYPES } from '../orders/flags.ts';
import { id, text } from './scalars.ts';

const flagType = z.literal(Object.values(FlagType), 'Give 2 (Info), 3 (Warning) or 4 (Danger).');

export const newFlag = z.strictObject({
  order_id: id,
  /** Adds this order's buyer to an existing flag. */
  flag_id: id.optional(),
  name: text(200).optional(),
  type: flagType.optional(),
  note: text(2000).optional(),
  /** What to recognise the buyer by. By default, all that the order has. */
  searches: z.array(z.enum(SEARCH_TYPES)).min(1, 'Choose at least one.').max(4).optional(),
});
export type NewFlag = z.output<typeof newFlag>;

export const flagSearch = z.object({
  id,
  type: z.enum(SEARCH_TYPES),
  hash: z.string(),
  created_at: z.string(),
});
export type FlagSearch = z.output<typeof flagSearch>;

export const recipientFlag = z.object({
  id,
  version: z.int(),
  /** Needs PiiView, because people name a flag after the buyer. */
  name: z.string().optional(),
  type: flagType,
  note: z.string(),
  searches: z.array(flagSearch),
  created_at: z.string(),
  updated_at: z.string(),
});
export type RecipientFlag = z.output<typeof recipientFlag>;
