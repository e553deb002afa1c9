import { addMs, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import { isFault, type ChannelError } from '../../connectors/channel-error.ts';
import { write } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import { updateMany } from '../../db/update-many.ts';
import type { Services } from '../../services.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import { announceFirst, logEntry } from './health.ts';
import type { ChannelRow } from './queries.ts';

// A platform that fails on one listing or order for ever looks at first like one that is down.
// So after a while the item is set aside with a time of its own, and the others get their turn.

/** About a minute of trying. */
export const FAILURES_OF_AN_OUTAGE = 7;
export const SET_ASIDE = 'keeps failing, and is tried again apart';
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

/** While nothing else gets through, the channel may be down after all, and its failure is thrown on. */
export async function setListingAside(
  services: Services,
  channel: ChannelRow,
  listing: Row<'listings'>,
  error: ChannelError,
): Promise<void> {
  const { id, locator, retry_at, queued_at } = listing;
  const isNews = retry_at === null || listing.error === null;
  const mayBeDown = isNews && keepsFailing(channel);
  await write(services, channelActor(channel), async (ctx) => {
    const changes = { error: error.message, retry_at: nextTry(ctx.now, queued_at) };
    await ctx.db.updateTable('listings').set(changes).where('id', '=', id).execute();
    await touchProducts(ctx, [listing.product_id]);
    const text = `Listing ${locator} ${SET_ASIDE}. ${error.message}`;
    if (mayBeDown) await logEntry(ctx, channel.id, 'problem', text);
    else if (isNews) await announceFirst(ctx, channel, { text, mark: SET_ASIDE });
  });
  if (mayBeDown) throw error;
}

export async function hasSetAside(db: Db, channelId: number): Promise<boolean> {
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
