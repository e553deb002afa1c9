import { setImmediate } from 'node:timers/promises';
import { Matcher } from '../../../domain/listings/matcher.ts';
import type { ProductDetail } from '../../../domain/wire/product.ts';
import type { Actor, WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { variationOf } from '../listings/queries.ts';

const PRODUCTS_PER_TURN = 1000;

function withOptions(title: string, options: Record<string, string> = {}): string {
  return [title, ...Object.values(options)].join(' ');
}

/** Indexes the account's products a slice at a time, so that requests are answered in between. */
export async function matcherFor(
  { database }: Services,
  { accountId }: Actor,
  signal?: AbortSignal,
): Promise<Matcher> {
  const matcher = new Matcher();
  let afterKey: string | undefined = '';
  while (afterKey !== undefined) {
    const products: Pick<Row<'products'>, 'id' | 'sku_key' | 'title' | 'attributes' | 'detail'>[] =
      await database.db
        .selectFrom('products')
        .select(['id', 'sku_key', 'title', 'attributes', 'detail'])
        .where('account_id', '=', accountId)
        .where('sku_key', '>', afterKey)
        .orderBy('sku_key')
        .limit(PRODUCTS_PER_TURN)
        .execute();
    for (const { id, sku_key, title, attributes, detail } of products) {
      const { barcodes = [] } = fromJson<ProductDetail>(detail);
      matcher.add(id, { sku: sku_key, barcodes, title: withOptions(title, fromJson(attributes)) });
    }
    afterKey = products[PRODUCTS_PER_TURN - 1]?.sku_key;
    await setImmediate();
    signal?.throwIfAborted();
  }
  return matcher;
}

export async function saveMatches(
  ctx: WriteContext,
  matcher: Matcher,
  listings: readonly Row<'listings'>[],
): Promise<void> {
  for (const listing of listings) {
    const found = matcher.matches({
      sku: listing.sku,
      barcodes: listing.barcode === null ? [] : [listing.barcode],
      title: withOptions(listing.title, variationOf(listing)?.options),
    });
    const matches = found.length > 0 ? JSON.stringify(found) : null;
    if (matches !== listing.matches)
      await ctx.db.updateTable('listings').set({ matches }).where('id', '=', listing.id).execute();
  }
}
