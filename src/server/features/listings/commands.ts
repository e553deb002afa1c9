import { formatOptionalMoney, type Mills } from '../../../domain/money.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { generateSku, skuKey } from '../../../domain/sku.ts';
import { newProduct } from '../../../domain/wire/product.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { ChannelListing } from '../../connectors/connector.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { loadConfig } from '../accounts/config.ts';
import { audit, fromTo } from '../audit/record.ts';
import { linkLinesOfListings } from '../orders/link-lines.ts';
import { repriceNow } from '../pricing/apply.ts';
import { loadCalculations, requireCalculator } from '../pricing/queries.ts';
import { createProduct } from '../products/commands.ts';
import { productRow, productsBySku } from '../products/queries.ts';
import { listingRow, listingsByLocator } from './queries.ts';
import { refreshListings, touchProducts } from './targets.ts';

export interface Link {
  listing: Row<'listings'>;
  product: Row<'products'>;
}

export interface ListingChanges {
  price?: Mills | null;
  calculation_id?: number | null;
  disable_push?: boolean;
  max_quantity?: number | null;
}

/** Stores a page of a channel's listings, and links those whose SKU is exactly a product's. */
export async function storeListings(
  ctx: WriteContext,
  channelId: number,
  remote: readonly ChannelListing[],
): Promise<{ existing: number; linked: number; unlinked: number }> {
  const distinct = [...new Map(remote.map((listing) => [listing.locator, listing])).values()];
  const known = await listingsByLocator(
    ctx,
    channelId,
    distinct.map((listing) => listing.locator),
  );
  const stored: Row<'listings'>[] = [];
  for (const listing of distinct)
    stored.push(await upsertListing(ctx, channelId, listing, known.get(listing.locator)));

  const unlinked = stored.filter((listing) => listing.product_id === null);
  const links = (await loadConfig(ctx)).insert_exact_match ? await exactMatches(ctx, unlinked) : [];
  await linkListings(ctx, links);

  const productIds = stored.flatMap((listing) => listing.product_id ?? []);
  await touchProducts(ctx, productIds);
  await refreshListings(ctx, productIds);
  return {
    existing: stored.length - unlinked.length,
    linked: links.length,
    unlinked: unlinked.length - links.length,
  };
}

function upsertListing(
  ctx: WriteContext,
  channelId: number,
  remote: ChannelListing,
  known: Row<'listings'> | undefined,
): Promise<Row<'listings'>> {
  const seen = {
    sku: remote.sku,
    title: remote.title,
    reference: JSON.stringify(remote.reference ?? {}),
    fulfillment: remote.fulfillment,
    barcode: remote.barcode ?? null,
    variation: remote.variation ? JSON.stringify(remote.variation) : null,
    parent_id: remote.variation?.parentId ?? null,
    unmanaged: remote.unmanaged ?? null,
    ...((remote.unmanaged ?? remote.fulfillment === 'marketplace') && { push_version: null }),
    remote_quantity: remote.quantity,
    remote_price: remote.price,
    // Starting from the channel's own figure makes any difference from ours a push.
    target_quantity: remote.quantity,
    updated_at: ctx.now,
  };
  if (known) {
    const target_quantity =
      known.push_version === null ? seen.target_quantity : known.target_quantity;
    const update = ctx.db.updateTable('listings').set({ ...seen, target_quantity });
    return update.where('id', '=', known.id).returningAll().executeTakeFirstOrThrow();
  }
  const identity = { account_id: ctx.accountId, channel_id: channelId, locator: remote.locator };
  const values = { ...identity, ...seen, target_price: remote.price, created_at: ctx.now };
  return ctx.db.insertInto('listings').values(values).returningAll().executeTakeFirstOrThrow();
}

async function exactMatches(
  ctx: WriteContext,
  listings: readonly Row<'listings'>[],
): Promise<Link[]> {
  const products = await productsBySku(
    ctx,
    listings.flatMap((listing) => listing.sku ?? []),
  );
  return listings.flatMap((listing) => {
    const product = listing.sku === null ? undefined : products.get(skuKey(listing.sku));
    return product ? [{ listing, product }] : [];
  });
}

/**
 * A listing whose price differs from the product's keeps it as its own, so linking reprices only
 * on a channel that has a default calculator.
 */
async function linkListings(ctx: WriteContext, links: readonly Link[]): Promise<void> {
  for (const { listing, product } of links) {
    const price = listing.remote_price === product.price ? null : listing.remote_price;
    const changes = {
      product_id: product.id,
      price,
      target_price: listing.remote_price,
      updated_at: ctx.now,
    };
    await ctx.db.updateTable('listings').set(changes).where('id', '=', listing.id).execute();
  }
  await linkLinesOfListings(ctx, links);

  const productIds = links.map(({ product }) => product.id);
  await repriceNow(ctx, productIds);
  await touchProducts(ctx, productIds);
  await refreshListings(ctx, productIds);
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

/** The new product starts from the channel's own quantity and price. */
export async function createProductFromListing(
  ctx: WriteContext,
  listingId: number,
  overrides: { sku?: string; title?: string },
): Promise<number> {
  const listing = await listingRow(ctx, listingId);
  await requireUnlinked(ctx, listing);
  const names = parseInput(newProduct, {
    sku: overrides.sku ?? listing.sku ?? generateSku([listing.title, listing.locator]),
    title: overrides.title ?? listing.title,
  });
  const ownStock = listing.fulfillment === 'seller' ? listing.remote_quantity : null;
  const productId = await createProduct(
    ctx,
    { ...names, price: listing.remote_price, quantity: ownStock ?? 0 },
    'channel',
  );
  await attachProduct(ctx, listingId, productId);
  return productId;
}

export async function updateListing(
  ctx: WriteContext,
  listingId: number,
  changes: ListingChanges,
): Promise<void> {
  requirePermission(ctx, 'ListingEdit');
  const reprices = changes.price !== undefined || changes.calculation_id !== undefined;
  if (reprices) requirePermission(ctx, 'PriceEdit');
  const listing = await listingRow(ctx, listingId);
  if (reprices) await choosePricing(ctx, listing, changes);
  if (changes.price !== undefined && changes.price !== listing.price) {
    const summary = fromTo(
      "Listing's own price",
      formatOptionalMoney(listing.price),
      formatOptionalMoney(changes.price),
    );
    await audit(ctx, { area: 'prices', subject: listing.sku ?? listing.title, summary });
  }
  const disabled = changes.disable_push ?? listing.disable_push === 1;

  await ctx.db
    .updateTable('listings')
    .set({
      ...changes,
      disable_push: flag(disabled),
      ...(disabled && { push_version: null }),
      updated_at: ctx.now,
    })
    .where('id', '=', listingId)
    .execute();
  if (listing.product_id === null) return;
  if (reprices) await repriceNow(ctx, [listing.product_id]);
  await touchProducts(ctx, [listing.product_id]);
  await refreshListings(ctx, [listing.product_id], { resendTo: listing.channel_id });
}

/** A listing is priced by hand or by a calculator of its own. With neither, by its channel's default. */
async function choosePricing(
  ctx: WriteContext,
  listing: Row<'listings'>,
  { price = null, calculation_id = null }: ListingChanges,
): Promise<void> {
  if (price !== null && calculation_id !== null) {
    throw invalidField('price', 'Give a price or a calculator, not both.');
  }
  await requireCalculator(ctx, 'calculation_id', calculation_id, CalculationType.Listing);
  await ctx.db
    .updateTable('listings')
    .set({ calculation_id, manual_price: flag(price !== null) })
    .where('id', '=', listing.id)
    .execute();
  if (calculation_id === listing.calculation_id) return;

  const names = new Map<number | null, string>(
    (await loadCalculations(ctx)).map(({ id, name }) => [id, name]),
  );
  const summary = fromTo(
    "Listing's calculator",
    names.get(listing.calculation_id),
    names.get(calculation_id),
  );
  await audit(ctx, { area: 'prices', subject: listing.sku ?? listing.title, summary });
}

async function requireUnlinked(ctx: WriteContext, listing: Row<'listings'>): Promise<void> {
  if (listing.product_id === null) return;
  const { sku } = await productRow(ctx, listing.product_id);
  throw new Refusal('already_linked', `That listing is already linked to ${sku}.`);
}
