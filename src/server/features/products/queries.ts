import { byId, unique } from '../../../domain/collections.ts';
import { productsIn } from '../../../domain/sync/product-block.ts';
import { notFound } from '../../../domain/refusal.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { Product, ProductDetail } from '../../../domain/wire/product.ts';
import { isOwned, ownedBy, type ReadContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { blockOf } from './blocks.ts';

type ProductRow = Row<'products'>;

export async function productRows(
  ctx: ReadContext,
  ids: readonly number[],
): Promise<Map<number, ProductRow>> {
  const rows = await inBatches(unique(ids), (batch) =>
    ctx.db.selectFrom('products').selectAll().where('id', 'in', batch).execute(),
  );
  return byId(ownedBy(ctx, rows));
}

export async function productRow(ctx: ReadContext, id: number): Promise<ProductRow> {
  const row = (await productRows(ctx, [id])).get(id);
  if (!row) throw notFound('product');
  return row;
}

/** The products with these SKUs, under their `skuKey`. */
export async function productsBySku(
  ctx: ReadContext,
  skus: readonly string[],
): Promise<Map<string, ProductRow>> {
  const rows = await inBatches(unique(skus.map(skuKey)), (keys) =>
    ctx.db
      .selectFrom('products')
      .selectAll()
      .where('account_id', '=', ctx.accountId)
      .where('sku_key', 'in', keys)
      .execute(),
  );
  return new Map(rows.map((row) => [row.sku_key, row]));
}

export async function productIdsAfter(
  ctx: ReadContext,
  afterId: number,
  limit: number,
): Promise<number[]> {
  const rows = await ctx.db
    .selectFrom('products')
    .select('id')
    .where(isOwned(ctx))
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map((row) => row.id);
}

export async function loadProduct(ctx: ReadContext, id: number): Promise<Product> {
  const [product] = await loadProducts(ctx, [id]);
  if (!product) throw notFound('product');
  return product;
}

/** Products as the API and the mirror show them, less what this user may not see. */
export function loadProducts(ctx: ReadContext, ids: readonly number[]): Promise<Product[]> {
  return inBatches(ids, async (batch) => productsIn(fromJson(await blockOf(ctx, batch))));
}

export function isVirtual(product: Pick<Row<'products'>, 'detail'> | undefined): boolean {
  return product !== undefined && fromJson<ProductDetail>(product.detail).isVirtual === true;
}
