import { batchesOf } from '../../../domain/collections.ts';
import type { ListingResult } from '../../connectors/connector.ts';
import { write, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import { logEntry, type ChannelColumns } from './health.ts';
import type { ChannelRow } from './queries.ts';

const LISTINGS_PER_TRANSACTION = 200;

type Sent = Pick<Row<'listings'>, 'locator' | 'product_id'>;

/** Has `record` store each listing's result, a batch at a time, and logs the refusals. `columns` are set on the channel. */
export async function storeResults<Listing extends Sent>(
  services: Services,
  channel: ChannelRow,
  listings: readonly Listing[],
  results: readonly ListingResult[],
  record: (ctx: WriteContext, listing: Listing, result: Partial<ListingResult>) => Promise<void>,
  columns?: ChannelColumns,
): Promise<void> {
  const resultOf = new Map(results.map((result) => [result.locator, result]));
  const batches = listings.length > 0 ? [...batchesOf(listings, LISTINGS_PER_TRANSACTION)] : [[]];
  for (const batch of batches) {
    await write(services, channelActor(channel), async (ctx) => {
      for (const listing of batch) await record(ctx, listing, resultOf.get(listing.locator) ?? {});
      await touchProducts(
        ctx,
        batch.map(({ product_id }) => product_id),
      );
      if (batch !== batches.at(-1)) return;
      if (columns)
        await ctx.db.updateTable('channels').set(columns).where('id', '=', channel.id).execute();
      await logRefusals(ctx, channel.id, results);
      ctx.emit({ type: 'channel-update', id: channel.id });
    });
  }
}

async function logRefusals(
  ctx: WriteContext,
  channelId: number,
  results: readonly ListingResult[],
): Promise<void> {
  const [first, ...others] = results.filter(({ error }) => error !== undefined);
  if (!first) return;
  const more = others.length > 0 ? ` and ${others.length} more were` : ' was';
  await logEntry(
    ctx,
    channelId,
    'problem',
    `Listing ${first.locator}${more} refused. ${first.error ?? ''}`,
  );
}
