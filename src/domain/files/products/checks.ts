import type { z } from 'zod';
import { productUpdate } from '../../wire/product.ts';

const SCHEMAS: Record<string, z.ZodType> = productUpdate.shape;
const REMEMBERED_PER_FIELD = 10_000;
/** Looking these up would cost time and find nothing. */
const UNREPEATED = new Set(['sku', 'title']);

export type Checked = z.ZodSafeParseResult<unknown>;

/**
 * Holds a value to the rule that the API has for its field. Prices, quantities and places repeat
 * down a file, so what was found about one is remembered.
 */
export function fieldChecker(): (field: string, value: unknown) => Checked {
  const known = new Map(Object.keys(SCHEMAS).map((field) => [field, new Map<unknown, Checked>()]));
  return (field, value) => {
    const [schema, results] = [SCHEMAS[field], known.get(field)];
    if (!schema || !results) throw new Error(`A product has no field ${field}.`);
    if (typeof value === 'object' || UNREPEATED.has(field)) return schema.safeParse(value);
    let result = results.get(value);
    if (!result) {
      result = schema.safeParse(value);
      if (results.size < REMEMBERED_PER_FIELD) results.set(value, result);
    }
    return result;
  };
}
