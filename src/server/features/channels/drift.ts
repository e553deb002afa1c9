import { batchesOf } from '../../../domain/collections.ts';
import type { Instant } from '../../../domain/time.ts';
import type { ChannelClient, ChannelListing } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { requirePermission, write, type WriteContext } from '../../context.ts';
import { waitUntil } from '../../outbound/pacer.ts';
import type { Services } from '../../services.ts';
import { listingsByLocator } from '../listings/queries.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import { announceProblem, logEntry, saveChannel } from './health.ts';
import { pagesOf } from './paging.ts';
import { fetchOrders } from './poll.ts';
import { hasDrifted, previewOf } from './preview.ts';
import { channelRow, type ChannelRow } from './queries.ts';

const LISTINGS_PER_TRANSACTION = 200;

/** Compares the channel's live listings with what they were sent, and reports or repairs the differences. */
export async function checkForDrift(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  signal: AbortSignal,
): Promise<void> {
  const startedAt = services.clock().toISOString();
  const live: ChannelListing[] = [];
  for await (const page of pagesOf((cursor) => client.listListings?.(cursor)))
    live.push(...page.items);

  // Orders come after the listings, so that every sale which lowered a figure above is known by now.
  const lagMs = connectorFor(channel.type).limits.orderLagMs ?? 0;
  await waitUntil(services.clock, services.clock().getTime() + lagMs, signal);
  const problem = await fetchOrders(services, channel, client);
  const actor = channelActor(channel);
  for (const batch of batchesOf(live, LISTINGS_PER_TRANSACTION))
    await write(services, actor, (ctx) => noteLiveFigures(ctx, channel.id, batch, startedAt));

  await write(services, actor, async (ctx) => {
    await saveChannel(ctx, channel.id, { checked_at: ctx.now });
    const { total } = await previewOf(ctx, channel.id, hasDrifted, 0);
    const summary = `Compared ${live.length} listings. Differing from Packhouse: ${total}.`;
    if (total === 0 || channel.enable_push === 0) return logEntry(ctx, channel.id, 'info', summary);
    // An order that cannot be read may be the very sale that explains a difference.
    if (channel.repairs_drift === 1 && problem === null) return repairDrift(ctx, channel.id);
    return announceProblem(
      ctx,
      channel,
      summary,
      `Listings on ${channel.name} differ from Packhouse`,
    );
  });
}

async function noteLiveFigures(
  ctx: WriteContext,
  channelId: number,
  live: readonly ChannelListing[],
  readFrom: Instant,
): Promise<void> {
  const known = await listingsByLocator(
    ctx,
    channelId,
    live.map(({ locator }) => locator),
  );
  const changed: (number | null)[] = [];
  for (const { locator, quantity, price, fulfillment } of live) {
    const listing = known.get(locator);
    // What has been pushed since it was read, or is still being processed, is newer than the reading.
    if (!listing || listing.updated_at >= readFrom || listing.ticket !== null) continue;
    if (
      listing.remote_quantity === quantity &&
      listing.remote_price === price &&
      listing.fulfillment === fulfillment
    )
      continue;
    await ctx.db
      .updateTable('listings')
      .set({
        remote_quantity: quantity,
        remote_price: price,
        read_at: readFrom,
        fulfillment,
        ...(fulfillment === 'marketplace' && { push_version: null }),
      })
      .where('id', '=', listing.id)
      .execute();
    changed.push(listing.product_id);
  }
  await touchProducts(ctx, changed);
}

/** Sends Packhouse's figures again to the listings that were seen to differ. */
export async function repairDrift(ctx: WriteContext, channelId: number): Promise<void> {
  requirePermission(ctx, 'ChannelConfig');
  await channelRow(ctx, channelId);
  const queued = await ctx.db
    .updateTable('listings')
    .set((eb) => {
      const priceDiffers = eb('remote_price', '!=', eb.ref('target_price'));
      const isDrastic = priceDiffers.or('target_quantity', '=', 0);
      return {
        push_version: ctx.version,
        queued_at: ctx.now,
        price_due: eb
          .case()
          .when(priceDiffers)
          .then(eb.lit(1 as const))
          .else(eb.lit(0 as const))
          .end(),
        // A person has seen the differences. A repair by itself is a change like any other.
        ...(ctx.actor.userId === null && {
          drastic_at: eb.case().when(isDrastic).then(ctx.now).else(null).end(),
        }),
      };
    })
    .where('channel_id', '=', channelId)
    .where(hasDrifted)
    .returning('product_id')
    .execute();
  await touchProducts(
    ctx,
    queued.map((listing) => listing.product_id),
  );
  await logEntry(
    ctx,
    channelId,
    'info',
    `Listings that differed, and are being repaired: ${queued.length}.`,
  );
  ctx.enqueue({ name: 'channel.push', channelId });
}
