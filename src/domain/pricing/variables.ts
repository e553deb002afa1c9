import { Decimal } from 'decimal.js';
import { fieldValue } from '../products/custom-values.ts';
import { GRAMS } from '../weight.ts';
import type { Config } from '../wire/config.ts';
import type { Product, ProductChanges } from '../wire/product.ts';
import { CalculationType } from './calculation-type.ts';

export type PricingSettings = Pick<
  Config,
  'constants' | 'custom_calc_fields' | 'custom_product_fields' | 'cost_precision'
>;

export type Inputs = Pick<
  Product,
  'cost' | 'price' | 'pieceCost' | 'detail' | 'calc_fields' | 'custom_fields'
> &
  Partial<Pick<Product, 'components'>>;

export interface Variable {
  name: string;
  help: string;
  /** The first stage that may read it. A stage cannot read its own result or a later one. */
  from?: CalculationType;
  read: (product: Inputs) => string | number | null | undefined;
}

/** Changing one of these fields of a product may change what its calculators give. */
export const PRICING_FIELDS: readonly (keyof ProductChanges)[] = [
  'cost',
  'price',
  'pieceCost',
  'packageQuantity',
  'weight',
  'weightUnit',
  'calc_fields',
  'custom_fields',
  'cost_calc_id',
  'base_calc_id',
];

function weightIn(name: string, unit: keyof typeof GRAMS, unitName: string): Variable {
  return {
    name,
    help: `Weight in ${unitName}`,
    read({ detail: { weight, weightUnit = 'lb' } }) {
      if (weight === undefined || weightUnit === unit) return weight;
      return new Decimal(weight).times(GRAMS[weightUnit]).div(GRAMS[unit]).toFixed();
    },
  };
}

export const BUILT_IN_VARIABLES: readonly Variable[] = [
  {
    name: 'cost',
    help: "The product's own cost, also for a pack",
    from: CalculationType.Base,
    read: ({ cost }) => cost,
  },
  {
    name: 'price',
    help: "The product's base price",
    from: CalculationType.Listing,
    read: ({ price }) => price,
  },
  {
    name: 'pieceCost',
    help: "The vendor's cost for one piece",
    read: ({ pieceCost }) => pieceCost,
  },
  {
    name: 'packageQuantity',
    help: 'Pieces in one package',
    read: ({ detail }) => detail.packageQuantity ?? 1,
  },
  { name: 'weight', help: "Weight in the product's own unit", read: ({ detail }) => detail.weight },
  weightIn('weightLb', 'lb', 'pounds'),
  weightIn('weightOz', 'oz', 'ounces'),
  weightIn('weightKg', 'kg', 'kilograms'),
];

/** What a formula of this type can read, by name. Of two with one name, the first listed here counts. */
export function variablesFor(
  type: CalculationType,
  settings: PricingSettings,
): Map<string, Variable> {
  const all: Variable[] = [
    ...BUILT_IN_VARIABLES,
    ...settings.custom_calc_fields.map((field): Variable => ({
      name: field.form_id,
      help: field.label || 'Calculator field',
      read: ({ calc_fields }) => fieldValue(calc_fields, field.form_id) ?? field.default,
    })),
    ...settings.custom_product_fields.map((field): Variable => ({
      name: field.form_id,
      help: field.label || 'Product field',
      read: ({ custom_fields }) =>
        fieldValue(custom_fields, field.form_id) ?? (field.type === 'checkbox' ? 0 : undefined),
    })),
    ...Object.entries(settings.constants).map(([name, value]): Variable => ({
      name,
      help: `Constant, now ${value}`,
      read: () => value,
    })),
  ];
  const variables = new Map<string, Variable>();
  for (const variable of all)
    if (!variables.has(variable.name)) variables.set(variable.name, variable);
  for (const { name, from = type } of BUILT_IN_VARIABLES) if (from > type) variables.delete(name);
  return variables;
}
