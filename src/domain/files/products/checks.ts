import { z } from 'zod';
import { productUpdate } from '../../wire/product.ts';

const REMEMBERED_PER_FIELD = 10_000;
/** Looking these up would cost time and find nothing. */
const UNREPEATED = new Set(['sku', 'title']);

export type Checked = z.ZodSafeParseResult<unknown>;

function schemaOf(field: string): z.ZodType {
  const schema = (productUpdate.shape as Partial<Record<string, z.ZodType>>)[field];
  if (!schema) throw new Error(`A product has no field ${field}.`);
  // The page's security policy forbids generated code.
  return z.core.util.allowsEval.value ? z.compile(schema) : schema;
}

/**
 * Holds a value to the rule that the API has for its field. Prices, quantities and places repeat
 * down a file, so what was found about one is remembered.
 */
export function fieldChecker(): (field: string, value: unknown) => Checked {
  const known = new Map<string, { schema: z.ZodType; results: Map<unknown, Checked> }>();
  return (field, value) => {
    let own = known.get(field);
    if (!own) known.set(field, (own = { schema: schemaOf(field), results: new Map() }));
    const { schema, results } = own;
    if (typeof value === 'object' || UNREPEATED.has(field)) return schema.safeParse(value);
    let result = results.get(value);
    if (!result) {
      result = schema.safeParse(value);
      if (results.size < REMEMBERED_PER_FIELD) results.set(value, result);
    }
    return result;
  };
}
