import type { Permission } from '../../../domain/accounts/permissions.ts';
import type { QueuedChanges } from '../../../domain/products/changes.ts';
import { fieldValue } from '../../../domain/products/custom-values.ts';
import { problemWithValue } from '../../../domain/products/value-formats.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { AppData } from '../../data/context.tsx';

const FOR_CALCULATORS: Permission[] = ['CalculatorView', 'CostView', 'CostEdit', 'PriceEdit'];

/** A product keeps its value for a field that has been removed or has changed its type, but cannot be given one. */
function valuesOf(
  fields: readonly Parameters<typeof problemWithValue>[0][],
  values: Record<string, string> | undefined,
): Record<string, string> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const value = fieldValue(values, field.form_id);
      return value === undefined || problemWithValue(field, value) ? [] : [[field.form_id, value]];
    }),
  );
}

/** What a copy takes over unseen, as far as this user may set it. */
export function inherited(
  original: Product,
  { can, config }: Pick<AppData, 'can' | 'config'>,
): QueuedChanges {
  const { detail, properties, attributes, tags, group, threshold, zero_qty } = original;
  // Without the original's inputs, its calculators would work from the defaults and give other amounts.
  const hasInputs = FOR_CALCULATORS.every((needed) => can(needed));
  return {
    ...detail,
    barcodes: undefined,
    properties,
    attributes,
    tags,
    group_id: group?.id,
    threshold,
    zero_qty,
    custom_fields: valuesOf(config.custom_product_fields, original.custom_fields),
    ...(can('CostEdit') && { pieceCost: original.pieceCost }),
    ...(can('VendorView') && { vendor_id: original.vendor_id }),
    ...(hasInputs && {
      calc_fields: valuesOf(config.custom_calc_fields ?? [], original.calc_fields),
      cost_calc_id: original.cost_calc_id,
      base_calc_id: original.base_calc_id,
    }),
  };
}
