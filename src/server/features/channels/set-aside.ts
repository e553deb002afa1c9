import { backoffMs } from '../../../domain/backoff.ts';
import { addMs, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import type { ChannelError } from '../../connectors/channel-error.ts';
import type { WriteContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { announceFirst } from './health.ts';
import type { Tally } from './push-tally.ts';
import type { ChannelRow } from './queries.ts';

// A listing or shipment that fails by itself is set aside, with a backoff of its own, and the others go on.

/** About a minute of trying, after which somebody is told. */
export const LASTING_FAILURES = 7;
export const RETRY_RANGE = { firstMs: 1000, longestMs: 10 * MINUTE_MS };
/** Until it is told, a channel goes on selling what is sold out. So for about an hour that is tried more often. */
const URGENT = { failures: 60, range: { ...RETRY_RANGE, longestMs: MINUTE_MS } };
/** A channel gets one call at a time, so one that keeps timing out must leave it free for most of the time. */
const WAIT_PER_CALL_TIME = 4;
const SET_ASIDE = 'keeps failing, and is tried again apart';

export interface Failure {
  error: ChannelError;
  tookMs: number;
}

/** Counts an item's failure, and queues its next try. `name` begins a sentence. */
export async function setAside(
  ctx: WriteContext,
  channel: ChannelRow,
  item: { name: string; failures: number; isSoldOut?: boolean },
  { error, tookMs }: Failure,
): Promise<{ failures: number; retryAt: Instant }> {
  // While nothing gets through the channel may be down, so no item is found to be at fault.
  const isInDoubt = channel.push_failures > 0 && item.failures === LASTING_FAILURES - 1;
  const failures = isInDoubt ? item.failures : item.failures + 1;
  if (failures === LASTING_FAILURES) {
    const text = `${item.name} ${SET_ASIDE}. ${error.message}`;
    await announceFirst(ctx, channel, { text, mark: SET_ASIDE });
  }
  const leastMs = failures > 1 ? WAIT_PER_CALL_TIME * tookMs : 0;
  const range = item.isSoldOut && failures <= URGENT.failures ? URGENT.range : RETRY_RANGE;
  const waitMs = Math.max(leastMs, backoffMs(failures, range, Math.random()));
  const retryAt = addMs(ctx.now, Math.min(Math.round(waitMs), RETRY_RANGE.longestMs));
  ctx.enqueue({ name: 'channel.push', channelId: channel.id }, retryAt);
  return { failures, retryAt };
}

/** However many are set aside, a channel that may be down is tried with very few, and ever more rarely. */
export function mayRetry(channel: ChannelRow, tally: Tally, now: Instant): boolean {
  return tally.error === undefined && (channel.set_aside_until ?? now) <= now;
}

/** Once the channel answers again, what may have failed only with it waits no longer. */
export async function releaseSetAside(ctx: WriteContext, channelId: number): Promise<void> {
  await ctx.db
    .updateTable('listings')
    .set({ retry_at: ctx.now })
    .where('channel_id', '=', channelId)
    .where('batch_limit', '=', 1)
    .where('retry_at', 'is not', null)
    .where('failures', '<', LASTING_FAILURES)
    .execute();
  await ctx.db
    .updateTable('orders')
    .set({ confirm_after: ctx.now })
    .where('channel_id', '=', channelId)
    .where('confirm_after', '>', ctx.now)
    .where('confirmation_error', 'is not', null)
    .where('confirmation_failures', '<', LASTING_FAILURES)
    .execute();
  ctx.enqueue({ name: 'channel.push', channelId });
}

/** Whether any listing that is due was in a call that failed. */
export async function hasSuspects(db: Db, channelId: number): Promise<boolean> {
  const suspect = await db
    .selectFrom('listings')
    .select('id')
    .where('channel_id', '=', channelId)
    .where('batch_limit', '>', 0)
    .where('push_version', 'is not', null)
    .limit(1)
    .executeTakeFirst();
  return suspect !== undefined;
}

export async function hasSetAside(db: Db, channelId: number): Promise<boolean> {
  const order = await db
    .selectFrom('orders')
    .select('id')
    .where('channel_id', '=', channelId)
    .where('confirm_after', 'is not', null)
    .where('confirmation_error', 'is not', null)
    .limit(1)
    .executeTakeFirst();
  return order !== undefined || hasSuspects(db, channelId);
}
