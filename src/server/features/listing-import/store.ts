import type { Instant } from '../../../domain/time.ts';
import type { ChannelListing } from '../../connectors/connector.ts';
import type { WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { channelRow } from '../channels/queries.ts';
import { listingsByLocator } from '../listings/queries.ts';
import { refreshListings, touchProducts } from '../listings/targets.ts';

/** Stores listings as their channel had them at `readAt`. */
export async function storeListings(
  ctx: WriteContext,
  channelId: number,
  remote: readonly ChannelListing[],
  readAt: Instant,
): Promise<Row<'listings'>[]> {
  const distinct = new Map(remote.map((listing) => [listing.locator, listing]));
  const known = await listingsByLocator(ctx, channelId, [...distinct.keys()]);
  const isSending = (await channelRow(ctx, channelId)).enable_push === 1;
  const stored: Row<'listings'>[] = [];
  for (const [locator, listing] of distinct)
    stored.push(
      await upsertListing(ctx, { channelId, readAt, isSending }, listing, known.get(locator)),
    );

  const productIds = stored.flatMap((listing) => listing.product_id ?? []);
  await touchProducts(ctx, productIds);
  await refreshListings(ctx, productIds);
  return stored;
}

function isFollowing({
  product_id,
  disable_push,
  fulfillment,
  unmanaged,
}: Row<'listings'>): boolean {
  return (
    product_id !== null && disable_push === 0 && fulfillment === 'seller' && unmanaged === null
  );
}

function upsertListing(
  ctx: WriteContext,
  { channelId, readAt, isSending }: { channelId: number; readAt: Instant; isSending: boolean },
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
    read_at: readAt,
    updated_at: ctx.now,
  };
  if (known) {
    const target_quantity =
      known.push_version === null ? seen.target_quantity : known.target_quantity;
    // A lower figure may be a sale whose order has not arrived. The comparison waits for that.
    const figures =
      isSending && known.error === null && isFollowing(known) && isFollowing({ ...known, ...seen })
        ? { target_quantity: known.target_quantity, remote_quantity: known.remote_quantity }
        : { target_quantity };
    const update = ctx.db.updateTable('listings').set({ ...seen, ...figures });
    return update.where('id', '=', known.id).returningAll().executeTakeFirstOrThrow();
  }
  const identity = { account_id: ctx.accountId, channel_id: channelId, locator: remote.locator };
  const values = { ...identity, ...seen, target_price: remote.price, created_at: ctx.now };
  return ctx.db.insertInto('listings').values(values).returningAll().executeTakeFirstOrThrow();
}

/**
 * Deals with the listings that an import, begun at `since`, did not meet. Unlinked ones are
 * forgotten. Links stay, since a listing may come back, and each gets a sentence.
 */
export async function settleMissing(
  ctx: WriteContext,
  channelId: number,
  since: Instant,
): Promise<string[]> {
  const missing = ctx.db
    .selectFrom('listings')
    .where('channel_id', '=', channelId)
    .where((eb) => eb(eb.fn.coalesce('read_at', 'listings.created_at'), '<', since));
  await ctx.db
    .deleteFrom('listings')
    .where('id', 'in', missing.select('id').where('product_id', 'is', null))
    .execute();
  const linked = await missing.select(['locator', 'title']).orderBy('id').execute();
  return linked.map(
    ({ locator, title }) => `${title} (${locator}) is linked, but the channel did not list it.`,
  );
}
