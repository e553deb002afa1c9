import { mergeValues } from '../../../domain/products/custom-values.ts';
import { problemWithValue } from '../../../domain/products/value-formats.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { Config } from '../../../domain/wire/config.ts';
import type { ProductChanges } from '../../../domain/wire/product.ts';
import { can, requirePermission, type ReadContext } from '../../context.ts';
import { fromJson, type JsonText } from '../../db/columns.ts';
import { loadConfig } from '../accounts/config.ts';

export const VALUE_GROUPS = ['calc_fields', 'custom_fields'] as const;

/** Each value must belong to one of the account's fields, and be of its type. */
export async function requireValidValues(
  ctx: ReadContext,
  products: readonly ProductChanges[],
): Promise<void> {
  const given = products.flatMap((changes) =>
    VALUE_GROUPS.flatMap((group) =>
      Object.entries(changes[group] ?? {}).map(([name, value]) => ({
        group,
        name,
        value: String(value ?? ''),
      })),
    ),
  );
  if (given.length === 0) return;
  const config = await loadConfig(ctx);

  for (const { group, name, value } of given) {
    const fields =
      group === 'calc_fields' ? config.custom_calc_fields : config.custom_product_fields;
    const field = fields.find(({ form_id }) => form_id === name);
    if (!field) throw invalidField(`${group}.${name}`, 'There is no such field.');
    if ('cost' in field) requirePermission(ctx, field.cost ? 'CostEdit' : 'PriceEdit');
    const problem = problemWithValue(field, value);
    if (value !== '' && problem) throw invalidField(`${group}.${name}`, problem);
  }
}

/** The column's next content. Most products have no values, and keep a null. */
export function storedValues(
  stored: JsonText | null,
  changes: ProductChanges['calc_fields'],
): JsonText | null {
  if (!changes) return stored;
  const merged = mergeValues(parseValues(stored), changes);
  return Object.keys(merged).length > 0 ? JSON.stringify(merged) : null;
}

function parseValues(stored: JsonText | null): Record<string, string> | undefined {
  return stored === null ? undefined : fromJson(stored);
}

/** The calculator fields whose values this user gets. Those marked as costs need CostView. */
export function visibleCalcFields(ctx: ReadContext, config: Config): 'all' | string[] {
  if (!can(ctx, 'CalculatorView')) return [];
  if (can(ctx, 'CostView')) return 'all';
  return config.custom_calc_fields.filter(({ cost }) => !cost).map(({ form_id }) => form_id);
}
