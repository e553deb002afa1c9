import { invalidField } from '../../../domain/refusal.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { connectedChannels } from '../channels/queries.ts';
import { productRow } from '../products/queries.ts';
import { attachProduct } from './link.ts';
import { listingRow, listingsByLocator } from './queries.ts';
import { touchProducts } from './targets.ts';

/** Links a listing that exists on the channel, by its id there. Nothing is created on the channel. */
export async function addListing(
  ctx: WriteContext,
  productId: number,
  { channel: channelId, locator }: { channel: number; locator: string },
): Promise<number> {
  const { sku, title } = await productRow(ctx, productId);
  const channel = (await connectedChannels(ctx)).find(({ id }) => id === channelId);
  if (!channel) throw invalidField('channel', 'That channel does not exist.');

  const imported = (await listingsByLocator(ctx, channelId, [locator])).get(locator);
  if (!imported && !connectorFor(channel.type).linksByHand) {
    const message = `Import the listings of ${channel.name} first. None so far has this id.`;
    throw invalidField('locator', message);
  }
  const { id } =
    imported ??
    (await ctx.db
      .insertInto('listings')
      .values({
        account_id: ctx.accountId,
        channel_id: channelId,
        locator,
        reference: '{}',
        sku,
        title,
        fulfillment: 'seller',
        created_at: ctx.now,
        updated_at: ctx.now,
      })
      .returning('id')
      .executeTakeFirstOrThrow());
  await attachProduct(ctx, id, productId);
  return id;
}

/** The listing stays on its channel as it is, and is sent nothing more. */
export async function unlinkListing(ctx: WriteContext, listingId: number): Promise<void> {
  requirePermission(ctx, 'ListingDelete');
  const listing = await listingRow(ctx, listingId);
  const { product_id, remote_quantity } = listing;
  // Otherwise its figure knows nothing of the sales since it was read.
  const isUpToDate =
    listing.push_version === null && listing.disable_push === 0 && listing.error === null;
  await ctx.db
    .updateTable('listings')
    .set({
      product_id: null,
      target_quantity: remote_quantity,
      push_version: null,
      price_due: 0,
      error: null,
      calculation_id: null,
      manual_price: 0,
      price_error: null,
      unlinked_by_hand: 1,
      read_at: isUpToDate ? ctx.now : listing.read_at,
      updated_at: ctx.now,
    })
    .where('id', '=', listingId)
    .execute();
  await touchProducts(ctx, [product_id]);
}
