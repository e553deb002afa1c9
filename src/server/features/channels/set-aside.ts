import { addMs, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import { isFault, type ChannelError } from '../../connectors/channel-error.ts';
import { write, type ReadContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { updateMany } from '../../db/update-many.ts';
import type { Services } from '../../services.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import { announceProblem, logEntry } from './health.ts';
import type { ChannelRow } from './queries.ts';

// A platform that fails on one listing or order for ever looks at first like one that is down.
// So after a while the item is set aside with a time of its own, and the others get their turn.

/** About a minute of trying. */
export const FAILURES_OF_AN_OUTAGE = 7;
const LONGEST_WAIT_MS = 10 * MINUTE_MS;

/** The platform answered with an error of its own, and did not say when to come back. */
export function isServerError(error: unknown): error is ChannelError {
  return (
    isFault(error, 'unavailable') && (error.status ?? 0) >= 500 && error.retryAfterMs === undefined
  );
}

export function keepsFailing({ push_failures }: ChannelRow): boolean {
  return push_failures + 1 >= FAILURES_OF_AN_OUTAGE;
}

/** It waits as long again as it has been due. */
export function nextTry(now: Instant, dueSince: Instant | null): Instant {
  const waitedMs = Date.parse(now) - Date.parse(dueSince ?? now);
  return addMs(now, Math.min(Math.max(waitedMs, MINUTE_MS), LONGEST_WAIT_MS));
}

export function sendLast(
  services: Services,
  channel: ChannelRow,
  listings: Row<'listings'>[],
): Promise<void> {
  return write(services, channelActor(channel), ({ db, now }) =>
    updateMany(
      db,
      'listings',
      listings.map(({ id }) => ({ id, retry_at: now })),
    ),
  );
}

/** Its first such failure counts against the channel too, which may be down after all. */
export async function setListingAside(
  services: Services,
  channel: ChannelRow,
  listing: Row<'listings'>,
  error: ChannelError,
): Promise<number> {
  const { id, locator, retry_at, queued_at } = listing;
  const isNews = retry_at === null || listing.error === null;
  await write(services, channelActor(channel), async (ctx) => {
    const changes = { error: error.message, retry_at: nextTry(ctx.now, queued_at) };
    await ctx.db.updateTable('listings').set(changes).where('id', '=', id).execute();
    await touchProducts(ctx, [listing.product_id]);
    const entry = `Listing ${locator} keeps failing, and is tried again apart. ${error.message}`;
    if (!isNews) return;
    // A channel that keeps failing is announced as a whole.
    if (keepsFailing(channel)) await logEntry(ctx, channel.id, 'problem', entry);
    else await announceProblem(ctx, channel, entry);
  });
  if (isNews) throw error;
  return 1;
}

export async function hasSetAside({ db }: ReadContext, channelId: number): Promise<boolean> {
  const listing = db
    .selectFrom('listings')
    .select('id')
    .where('channel_id', '=', channelId)
    .where('push_version', 'is not', null)
    .where('retry_at', 'is not', null);
  const order = db
    .selectFrom('orders')
    .select('id')
    .where('channel_id', '=', channelId)
    .where('confirm_after', 'is not', null)
    .where('confirmation_error', 'is not', null);
  return (await listing.unionAll(order).executeTakeFirst()) !== undefined;
}
