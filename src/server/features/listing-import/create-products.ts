import { groupBy } from '../../../domain/collections.ts';
import { generateSku } from '../../../domain/products/sku.ts';
import { storableText } from '../../../domain/text.ts';
import { MAX_TITLE_LENGTH, newProduct, type NewProduct } from '../../../domain/wire/product.ts';
import type { Overrides } from '../../../domain/wire/remote-listing.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { importDefaultsOf } from '../channels/client.ts';
import { channelRow } from '../channels/queries.ts';
import { linkListings, requireUnlinked, type Link } from '../listings/link.ts';
import { listingRow } from '../listings/queries.ts';
import { insertProducts } from '../products/commands.ts';
import { productRow } from '../products/queries.ts';
import { requireFreeSku } from '../products/save-fields.ts';

export interface Draft {
  listing: Row<'listings'>;
  product: NewProduct;
}

/** The product that a listing would become. It starts from the channel's own quantity and price. */
export function draftFrom(listing: Row<'listings'>, { sku, title }: Overrides): Draft {
  const names = parseInput(newProduct, {
    sku: sku ?? listing.sku ?? generateSku([listing.title, listing.locator]),
    title: title ?? storableText(listing.title, MAX_TITLE_LENGTH),
  });
  const ownStock = listing.fulfillment === 'seller' ? listing.remote_quantity : null;
  const barcodes = listing.barcode === null ? undefined : [listing.barcode];
  return {
    listing,
    product: { ...names, price: listing.remote_price, quantity: ownStock ?? 0, barcodes },
  };
}

/** Creates products whose SKUs are known to be free, and gives the links that are yet to be made. */
export async function insertDrafts(ctx: WriteContext, drafts: readonly Draft[]): Promise<Link[]> {
  requirePermission(ctx, 'ProductCreate');
  // The price and quantity are the channel's and not the person's, so they take no permission.
  const permissions = [...ctx.actor.permissions, 'PriceEdit', 'QuantityEdit'] as const;
  const actor = { ...ctx.actor, permissions };
  const links: Link[] = [];

  for (const [channelId, ofChannel] of groupBy(drafts, ({ listing }) => listing.channel_id)) {
    const { brand } = importDefaultsOf(ctx.vault, await channelRow(ctx, channelId));
    // An opening balance dates from when it was read, so that what has sold since comes off it.
    for (const [at, batch] of groupBy(ofChannel, ({ listing }) => listing.read_at ?? ctx.at)) {
      const products = batch.map(({ product }) => ({ ...product, brand }));
      const ids = await insertProducts({ ...ctx, actor, at }, products, 'channel');
      for (const [index, { listing }] of batch.entries())
        links.push({ listing, product: await productRow(ctx, ids[index] ?? 0) });
    }
  }
  return links;
}

export async function createProductFromListing(
  ctx: WriteContext,
  listingId: number,
  overrides: Overrides,
): Promise<number> {
  const listing = await listingRow(ctx, listingId);
  await requireUnlinked(ctx, listing);
  const draft = draftFrom(listing, overrides);
  await requireFreeSku(ctx, draft.product.sku);
  const [link] = await insertDrafts(ctx, [draft]);
  if (!link) throw new Error('The new product was given no id.');
  await linkListings(ctx, [link]);
  return link.product.id;
}
