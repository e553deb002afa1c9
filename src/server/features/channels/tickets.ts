import { addMs, HOUR_MS } from '../../../domain/time.ts';
import { isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient, ListingResult } from '../../connectors/connector.ts';
import type { Services } from '../../services.ts';
import { storeResults } from './push-results.ts';
import type { ChannelRow } from './queries.ts';

const LONGEST_WAIT_MS = 6 * HOUR_MS;
const NEVER_FINISHED = 'The channel took the change, but never finished with it.';

/** Asks what came of the pushes that a channel took to decide on later. */
export async function followTickets(
  services: Services,
  channel: ChannelRow,
  { refusalsIn }: ChannelClient,
): Promise<void> {
  if (!refusalsIn) return;
  const waiting = services.database.db
    .selectFrom('listings')
    .where('channel_id', '=', channel.id)
    .where('ticket', 'is not', null);
  const tickets = await waiting
    .select('ticket')
    .distinct()
    .$narrowType<{ ticket: string }>()
    .execute();

  for (const { ticket } of tickets) {
    const listings = await waiting
      .select(['id', 'product_id', 'locator', 'updated_at'])
      .where('ticket', '=', ticket)
      .execute();
    const refuseAll = (error: string): ListingResult[] =>
      listings.map(({ locator }) => ({ locator, error }));
    const overdue = addMs(services.clock().toISOString(), -LONGEST_WAIT_MS);
    const decided = await refusalsIn(ticket).catch((error: unknown) => {
      if (!isFault(error, 'refused')) throw error;
      return refuseAll(error.message);
    });
    const refusals =
      decided ??
      (listings.some(({ updated_at }) => updated_at < overdue) && refuseAll(NEVER_FINISHED));
    if (!refusals) continue;

    await storeResults(services, channel, listings, refusals, async (ctx, { id }, { error }) => {
      // One that has been sent again since has a newer ticket.
      const listing = ctx.db
        .updateTable('listings')
        .where('id', '=', id)
        .where('ticket', '=', ticket);
      if (error === undefined)
        await listing.set({ price_due: 0 }).where('push_version', 'is', null).execute();
      await listing.set({ ticket: null, error, updated_at: ctx.now }).execute();
    });
  }
}
