import { z } from 'zod';
import { MAX_ASSIGNED } from '../pricing/assignment.ts';
import { CalculationType } from '../pricing/calculation-type.ts';
import { id, requiredText, text } from './scalars.ts';

const type = z.literal(
  Object.values(CalculationType),
  'Use 0 for cost, 1 for base or 2 for listing.',
);

export const calculationChanges = z
  .strictObject({
    name: requiredText(100),
    description: text(1000),
    formula: requiredText(2000),
    type,
    /** The channels whose default it is. */
    channels: z.array(id).max(200),
  })
  .partial();
export type CalculationChanges = z.output<typeof calculationChanges>;

export const newCalculation = calculationChanges.required({ name: true, formula: true });
export type NewCalculation = z.output<typeof newCalculation>;

export const calculation = z.object({
  id,
  version: z.int(),
  name: z.string(),
  description: z.string(),
  formula: z.string(),
  type,
  channels: z.array(id),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Calculation = z.output<typeof calculation>;

/** Usage changes with products and listings, so it is asked for and not mirrored. */
export const countedCalculation = calculation.extend({
  costUsage: z.int(),
  baseUsage: z.int(),
  listingUsage: z.int(),
  usage: z.int(),
});
export type CountedCalculation = z.output<typeof countedCalculation>;

/** Null takes a calculator away. What is not given stays as it is. */
export const assignment = z.strictObject({
  product_ids: z.array(id).min(1, 'Name at least one product.').max(MAX_ASSIGNED),
  cost_calc_id: id.nullable().optional(),
  base_calc_id: id.nullable().optional(),
  /** For these products' listings on one channel. */
  listing: z.strictObject({ channel: id, calculation_id: id.nullable() }).optional(),
});
export type Assignment = z.output<typeof assignment>;
