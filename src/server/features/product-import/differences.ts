import { fieldValue } from '../../../domain/products/custom-values.ts';
import {
  DETAIL_FIELDS,
  type ProductChanges,
  type ProductDetail,
} from '../../../domain/wire/product.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

/** What a detail that was never set amounts to. */
const UNSET: Record<string, unknown> = { weightUnit: 'lb', packageQuantity: 1, isVirtual: false };

/** The fields that hold values by name, and change one at a time. */
const NAMED_VALUES = ['calc_fields', 'custom_fields', 'tagged'];

/** A product in the terms of a change. A detail that was never set is null, which is what removes one. */
export function currentValues(
  row: Row<'products'>,
  tagIds: readonly number[] = [],
): ProductChanges {
  const { title, price, cost, status, threshold, zero_qty, vendor_id, vendor_code } = row;
  const detail = fromJson<ProductDetail>(row.detail);
  return {
    ...Object.fromEntries(DETAIL_FIELDS.map((field) => [field, detail[field] ?? null])),
    ...{ title, price, cost, status, threshold, zero_qty, vendor_id, vendor_code },
    pieceCost: row.piece_cost,
    cost_calc_id: row.cost_calc_id,
    base_calc_id: row.base_calc_id,
    group_id: row.group_id,
    properties: fromJson(row.properties),
    attributes: fromJson(row.attributes),
    calc_fields: fromJson(row.calc_fields ?? '{}'),
    custom_fields: fromJson(row.custom_fields ?? '{}'),
    tagged: Object.fromEntries(tagIds.map((id) => [id, true])),
  };
}

function same(a: unknown, b: unknown): boolean {
  if (typeof a === 'string' && typeof b === 'string')
    return a.replaceAll('\r', '') === b.replaceAll('\r', '');
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

type Values = Record<string, unknown>;

/** The part of `wanted` that would change the product, and the change that would take that back. */
export function differences(
  current: ProductChanges,
  wanted: ProductChanges,
): { before: ProductChanges; after: ProductChanges } {
  const [before, after]: [Values, Values] = [{}, {}];
  for (const [field, value] of Object.entries(wanted as Values)) {
    const held = (current as Values)[field];
    if (!NAMED_VALUES.includes(field)) {
      if (!same(held ?? UNSET[field] ?? null, value ?? UNSET[field] ?? null))
        [before[field], after[field]] = [held, value];
      continue;
    }
    const heldAs = (name: string): unknown =>
      fieldValue(held as Record<string, string>, name) ?? (field === 'tagged' ? false : null);
    const changed = Object.entries(value as Values).filter(
      ([name, own]) => !same(heldAs(name), own),
    );
    if (changed.length === 0) continue;
    before[field] = Object.fromEntries(changed.map(([name]) => [name, heldAs(name)]));
    after[field] = Object.fromEntries(changed);
  }
  return { before, after };
}

/** `changes` without the fields, or the named values, that `others` has. */
export function without(changes: ProductChanges, others: ProductChanges): ProductChanges {
  const rest = Object.entries(changes as Values).flatMap(([field, value]): [string, unknown][] => {
    if (!(field in others)) return [[field, value]];
    if (!NAMED_VALUES.includes(field)) return [];
    const taken = (others as Values)[field] as Values;
    return [
      [
        field,
        Object.fromEntries(
          Object.entries(value as Values).filter(([name]) => !Object.hasOwn(taken, name)),
        ),
      ],
    ];
  });
  return Object.fromEntries(rest);
}
