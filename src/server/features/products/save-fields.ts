import { unique } from '../../../domain/collections.ts';
import { formatOptionalMoney } from '../../../domain/money.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import { invalidField, invalidFields } from '../../../domain/refusal.ts';
import type { Instant } from '../../../domain/time.ts';
import {
  DETAIL_FIELDS,
  type ProductChanges,
  type ProductDetail,
} from '../../../domain/wire/product.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { audit, fromTo } from '../audit/record.ts';
import { dropEmptyGroups } from '../groups/commands.ts';
import { loadGroups } from '../groups/queries.ts';
import { loadCalculations, requireCalculator } from '../pricing/queries.ts';
import { loadVendors } from '../vendors/queries.ts';
import { requireValidValues, storedValues, VALUE_GROUPS } from './custom-values.ts';
import { productsBySku } from './queries.ts';
import { requireTags, saveTags, withSingleTags } from './tagging.ts';

type ProductRow = Row<'products'>;
type FieldTimes = Partial<Record<string, Instant>>;

const CALCULATED = [
  { amount: 'cost', calculator: 'cost_calc_id', type: CalculationType.Cost, label: 'Cost' },
  { amount: 'price', calculator: 'base_calc_id', type: CalculationType.Base, label: 'Price' },
] as const;

/** Stores the changes that no later one has overtaken, and says whether there were any. */
export async function saveFields(
  ctx: WriteContext,
  product: ProductRow,
  requested: ProductChanges,
): Promise<boolean> {
  const times = fromJson<FieldTimes>(product.field_times);
  const changes = claimFields(await withSingleTags(ctx, product.id, requested), times, ctx.at);
  if (Object.keys(changes).length === 0) return false;

  const { sku, title, price, cost, status, threshold, zero_qty, properties } = changes;
  const { vendor_id, vendor_code, cost_calc_id, base_calc_id, group_id, attributes } = changes;
  if (sku !== undefined && skuKey(sku) !== product.sku_key) await requireFreeSku(ctx, sku);
  await requireReferences(ctx, [changes]);
  const clash = calculatedAmountIn(product, changes);
  if (clash) throw invalidFields({ [clash.field]: [clash.message] });
  await auditPricing(ctx, product, changes);

  await ctx.db
    .updateTable('products')
    .set({
      sku,
      sku_key: sku && skuKey(sku),
      title,
      price,
      cost,
      piece_cost: changes.pieceCost,
      vendor_id,
      vendor_code,
      cost_calc_id,
      base_calc_id,
      status,
      threshold,
      zero_qty,
      status_at: status !== undefined && status !== product.status ? ctx.at : undefined,
      properties: properties && JSON.stringify(properties),
      attributes: attributes && JSON.stringify(attributes),
      group_id,
      detail: JSON.stringify(detailWith(fromJson(product.detail), changes)),
      calc_fields: storedValues(product.calc_fields, changes.calc_fields),
      custom_fields: storedValues(product.custom_fields, changes.custom_fields),
      field_times: JSON.stringify(times),
      ...stamp(ctx),
    })
    .where('id', '=', product.id)
    .execute();
  if (changes.tagged) await saveTags(ctx, product.id, changes.tagged);
  if (group_id !== undefined) await dropEmptyGroups(ctx, [product.group_id]);
  return true;
}

/** Keeps the fields not changed since `at`, and notes `at` for them. Each tag and custom value is a field of its own. */
function claimFields(
  requested: object,
  times: FieldTimes,
  at: Instant,
  prefix = '',
): ProductChanges {
  const won: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(requested)) {
    const field = prefix + name;
    if (field === 'tagged' || VALUE_GROUPS.some((group) => group === field)) {
      const values = claimFields(value as object, times, at, `${field}.`);
      if (Object.keys(values).length > 0) won[name] = values;
    } else if ((times[field] ?? '') <= at) {
      times[field] = at;
      won[name] = value;
    }
  }
  return won;
}

/** A typed cost or price that the product's calculator would overwrite at once. */
export function calculatedAmountIn(
  product: ProductRow,
  changes: ProductChanges,
): { field: string; message: string } | undefined {
  const field = CALCULATED.find(({ amount, calculator }) => {
    const calculatorId =
      changes[calculator] === undefined ? product[calculator] : changes[calculator];
    return (
      calculatorId !== null && changes[amount] !== undefined && changes[amount] !== product[amount]
    );
  })?.amount;
  return (
    field && {
      field,
      message: `A calculator sets the ${field} of ${product.sku}. Take that off the product first.`,
    }
  );
}

async function auditPricing(
  ctx: WriteContext,
  product: ProductRow,
  changes: ProductChanges,
): Promise<void> {
  const note = (summary: string): Promise<void> =>
    audit(ctx, { area: 'prices', subject: product.sku, summary });

  for (const { amount, calculator, label } of CALCULATED) {
    const [typed, chosen] = [changes[amount], changes[calculator]];
    if (typed !== undefined && typed !== product[amount]) {
      await note(fromTo(label, formatOptionalMoney(product[amount]), formatOptionalMoney(typed)));
    }
    if (chosen !== undefined && chosen !== product[calculator]) {
      const names = new Map<number | null, string>(
        (await loadCalculations(ctx)).map(({ id, name }) => [id, name]),
      );
      await note(fromTo(`${label} calculator`, names.get(product[calculator]), names.get(chosen)));
    }
  }
}

export function detailWith(detail: ProductDetail, changes: ProductChanges): ProductDetail {
  const merged: Record<string, unknown> = {};
  for (const field of DETAIL_FIELDS) {
    const value = changes[field] === undefined ? detail[field] : changes[field];
    if (value !== null && value !== undefined) merged[field] = value;
  }
  return merged;
}

/** The vendors, calculators, groups, tags and custom fields that are named must be this account's. */
export async function requireReferences(
  ctx: WriteContext,
  products: readonly ProductChanges[],
): Promise<void> {
  const vendorIds = unique(products.flatMap(({ vendor_id }) => vendor_id ?? []));
  if ((await loadVendors(ctx, vendorIds)).length < vendorIds.length) {
    throw invalidField('vendor_id', 'That vendor does not exist.');
  }
  for (const { calculator, type } of CALCULATED) {
    for (const id of unique(products.map((product) => product[calculator]))) {
      await requireCalculator(ctx, calculator, id, type);
    }
  }
  const groupIds = unique(products.flatMap(({ group_id }) => group_id ?? []));
  if ((await loadGroups(ctx, groupIds)).size < groupIds.length)
    throw invalidField('group_id', 'That group does not exist.');
  await requireTags(ctx, products);
  await requireValidValues(ctx, products);
}

export async function requireFreeSku(ctx: WriteContext, sku: string): Promise<void> {
  const holder = (await productsBySku(ctx, [sku])).get(skuKey(sku));
  if (holder) throw invalidField('sku', `Another product already has the SKU ${holder.sku}.`);
}
