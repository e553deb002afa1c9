import { byId, groupBy } from '../../../domain/collections.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { ApiDetail, ApiProduct } from '../../../domain/wire/product-api.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { listingsOfProducts } from '../listings/queries.ts';
import { loadProducts } from './queries.ts';

export async function apiProducts(ctx: ReadContext, ids: readonly number[]): Promise<ApiProduct[]> {
  const uses = groupBy(
    await inBatches(ids, (batch) =>
      ctx.db
        .selectFrom('product_components')
        .select(['component_id', 'pack_id as product_id', 'quantity'])
        .where('component_id', 'in', batch)
        .orderBy('id')
        .execute(),
    ),
    (use) => use.component_id,
  );
  const listings = byId(await listingsOfProducts(ctx, ids));
  return (await loadProducts(ctx, ids)).map((product) => ({
    ...product,
    status_at: product.status_at ?? product.created_at,
    group_id: product.group?.id ?? 0,
    cost_calc_id: product.cost_calc_id ?? null,
    base_calc_id: product.base_calc_id ?? null,
    costCalcId: product.cost_calc_id ?? null,
    baseCalcId: product.base_calc_id ?? null,
    detail: apiDetailOf(product),
    listings: product.listings.flatMap((mirrored) => {
      const whole = listings.get(mirrored.id);
      return whole ? { ...mirrored, ...whole } : [];
    }),
    listings_count: product.listings.length,
    componentOf: (uses.get(product.id) ?? []).map(({ product_id, quantity }) => ({
      product_id,
      quantity,
    })),
  }));
}

export async function apiProductOf(ctx: ReadContext, id: number): Promise<ApiProduct> {
  const [product] = await apiProducts(ctx, [id]);
  if (!product) throw notFound('product');
  return product;
}

export function apiDetailOf({ id, cost, pieceCost, detail }: Product): ApiDetail {
  return { product_id: id, cost, pieceCost, packageQuantity: 1, weightUnit: 'lb', ...detail };
}
