import { skuKey } from '../../../domain/products/sku.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { linkLinesOfListings } from '../orders/link-lines.ts';
import { repriceNow } from '../pricing/apply.ts';
import { productRow, productsBySku } from '../products/queries.ts';
import { listingRow } from './queries.ts';
import { refreshListings, touchProducts } from './targets.ts';
import { groupVariations } from './variation-groups.ts';

export interface Link {
  listing: Row<'listings'>;
  product: Row<'products'>;
}

/**
 * A listing whose price differs from the product's keeps it as its own, so linking reprices only
 * on a channel that has a default calculator.
 */
export async function linkListings(ctx: WriteContext, links: readonly Link[]): Promise<void> {
  for (const { listing, product } of links) {
    const price = listing.remote_price === product.price ? null : listing.remote_price;
    const changes = {
      product_id: product.id,
      price,
      target_price: listing.remote_price,
      matches: null,
      import_result: null,
      unlinked_by_hand: 0 as const,
      updated_at: ctx.now,
    };
    await ctx.db.updateTable('listings').set(changes).where('id', '=', listing.id).execute();
  }
  await linkLinesOfListings(ctx, links);
  await groupVariations(ctx, links);

  const productIds = links.map(({ product }) => product.id);
  await repriceNow(ctx, productIds);
  await touchProducts(ctx, productIds);
  await refreshListings(ctx, productIds);
}

/** Links those of these unlinked listings whose SKU is exactly a product's, and says how many they were. */
export async function linkBySku(
  ctx: WriteContext,
  listings: readonly Row<'listings'>[],
): Promise<number> {
  const products = await productsBySku(
    ctx,
    listings.flatMap((listing) => listing.sku ?? []),
  );
  const links = listings.flatMap((listing) => {
    const product = listing.sku === null ? undefined : products.get(skuKey(listing.sku));
    return product && listing.unlinked_by_hand === 0 ? [{ listing, product }] : [];
  });
  await linkListings(ctx, links);
  return links.length;
}

export async function attachProduct(
  ctx: WriteContext,
  listingId: number,
  productId: number,
): Promise<void> {
  requirePermission(ctx, 'ListingCreate');
  const listing = await listingRow(ctx, listingId);
  const product = await productRow(ctx, productId);
  if (listing.product_id === productId) return;
  await requireUnlinked(ctx, listing);
  await linkListings(ctx, [{ listing, product }]);
}

export async function requireUnlinked(ctx: WriteContext, listing: Row<'listings'>): Promise<void> {
  if (listing.product_id === null) return;
  const { sku } = await productRow(ctx, listing.product_id);
  throw new Refusal('already_linked', `That listing is already linked to ${sku}.`);
}
