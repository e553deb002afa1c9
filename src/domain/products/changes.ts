import { COST_DECIMALS, formatOptionalMoney, parseMoney, PRICE_DECIMALS } from '../money.ts';
import type { Command } from '../wire/mutations.ts';
import type { Product, ProductDetail } from '../wire/product.ts';
import { mergeValues } from './custom-values.ts';
import { productStatusFromWord } from './status.ts';

/** One change to this many products holds the database for only a moment. */
export const MAX_BULK_PRODUCTS = 200;

export type QueuedChanges = Extract<Command, { name: 'product.update' }>['args']['changes'];

type DetailChanges = { [Field in keyof ProductDetail]?: ProductDetail[Field] | null };

/** Null removes a field. */
function mergeDetail(detail: ProductDetail, changes: DetailChanges): ProductDetail {
  return Object.fromEntries(
    Object.entries({ ...detail, ...changes }).filter(([, value]) => value !== null),
  );
}

/** `tags` replaces the list, and `tagged` then adds or removes single ones. */
export function mergeTags(
  current: readonly number[],
  { tags, tagged = {} }: Pick<QueuedChanges, 'tags' | 'tagged'>,
): number[] {
  const merged = new Set(tags ?? current);
  for (const [id, on] of Object.entries(tagged)) merged[on ? 'add' : 'delete'](Number(id));
  return [...merged].sort((a, b) => a - b);
}

/** The product's own fields only. What calculators make of them comes from the server. */
export function withChanges(product: Product, changes: QueuedChanges): Product {
  const { sku, title, price, cost, status, threshold, zero_qty, properties, ...rest } = changes;
  const { vendor_id, vendor_code, pieceCost, tags, tagged, attributes, group_id, ...others } = rest;
  const { cost_calc_id, base_calc_id, calc_fields, custom_fields, ...detail } = others;
  return {
    ...product,
    sku: sku ?? product.sku,
    title: title ?? product.title,
    status: (typeof status === 'string' ? productStatusFromWord(status) : status) ?? product.status,
    threshold: threshold ?? product.threshold,
    zero_qty: zero_qty ?? product.zero_qty,
    properties: properties ?? product.properties,
    attributes: attributes ?? product.attributes,
    tags: mergeTags(product.tags, { tags, tagged }),
    detail: mergeDetail(product.detail, detail),
    ...(group_id === null && { group: undefined }),
    ...(price !== undefined && { price: asAmount(price, PRICE_DECIMALS) }),
    ...(cost !== undefined && { cost: asAmount(cost, COST_DECIMALS) }),
    ...(pieceCost !== undefined && { pieceCost: asAmount(pieceCost, COST_DECIMALS) ?? undefined }),
    ...(vendor_id !== undefined && { vendor_id: vendor_id ?? undefined }),
    ...(vendor_code !== undefined && { vendor_code }),
    ...(cost_calc_id !== undefined && { cost_calc_id: cost_calc_id ?? undefined }),
    ...(base_calc_id !== undefined && { base_calc_id: base_calc_id ?? undefined }),
    ...(calc_fields && { calc_fields: mergeValues(product.calc_fields, calc_fields) }),
    ...(custom_fields && { custom_fields: mergeValues(product.custom_fields, custom_fields) }),
  };
}

function asAmount(typed: string | number | null, decimals: 2 | 3): string | null {
  return typed === null ? null : formatOptionalMoney(parseMoney(typed, decimals));
}
