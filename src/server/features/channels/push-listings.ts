import type { ChannelClient, ListingUpdate } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import type { ChannelRow } from './queries.ts';

type Listing = Row<'listings'>;

/** Sends one batch of due listings, the scarcest first, and returns how many it held. */
export async function pushNextListings(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
): Promise<number> {
  if (!client.pushListings) return 0;
  const due = await services.database.db
    .selectFrom('listings')
    .selectAll()
    .where('channel_id', '=', channel.id)
    .where('push_version', 'is not', null)
    .orderBy('target_quantity')
    .limit(connectorFor(channel.type).limits.pushBatchSize)
    .execute();
  if (due.length === 0) return 0;

  const failures = await client.pushListings(due.map(updateFor));
  const errors = new Map(failures.map(({ locator, message }) => [locator, message]));

  await write(services, channelActor(channel), async (ctx) => {
    for (const listing of due) await recordResult(ctx, listing, errors.get(listing.locator));
    await touchProducts(
      ctx,
      due.map((listing) => listing.product_id),
    );
    ctx.emit({ type: 'channel-update', id: channel.id });
  });
  return due.length;
}

function updateFor(listing: Listing): ListingUpdate {
  return {
    locator: listing.locator,
    reference: fromJson(listing.reference),
    quantity: listing.target_quantity ?? 0,
    price: listing.price_due === 1 ? (listing.target_price ?? undefined) : undefined,
  };
}

/** A refused listing is not sent again until something about it changes; its price then goes too. */
async function recordResult(
  ctx: WriteContext,
  sent: Listing,
  error: string | undefined,
): Promise<void> {
  const { quantity, price } = updateFor(sent);
  const outcome =
    error === undefined
      ? { remote_quantity: quantity, remote_price: price, error: null }
      : { error };
  const listing = ctx.db.updateTable('listings').where('id', '=', sent.id);

  await listing.set({ ...outcome, updated_at: ctx.now }).execute();
  // If it changed again while the call was under way, it stays due.
  await listing
    .set({ push_version: null, ...(error === undefined && { price_due: 0 as const }) })
    .where('push_version', '=', sent.push_version)
    .execute();
}
