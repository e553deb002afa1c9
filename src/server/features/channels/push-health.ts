import { backoffMs } from '../../../domain/backoff.ts';
import { addMs, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import type { ChannelError } from '../../connectors/channel-error.ts';
import { write, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { channelActor } from './client.ts';
import { announceFirst, announceProblem, lapseOn, logEntry, saveChannel } from './health.ts';
import { postponeShipments } from './push-shipments.ts';
import { mayBeItsOwn, type Tallies } from './push-tally.ts';
import type { ChannelRow } from './queries.ts';
import { hasSetAside, LASTING_FAILURES, releaseSetAside, RETRY_RANGE } from './set-aside.ts';

/** What looks like an outage may be a few items, for which the others must not wait long. */
const OUTAGE_RANGE = { firstMs: 1000, longestMs: MINUTE_MS };
const OUTAGE = 'Sending keeps failing.';

/** Judges the channel by a run that has sent all that it could. */
export async function concludeRun(
  services: Services,
  channel: ChannelRow,
  { listings, shipments, others }: Tallies,
): Promise<void> {
  const error = listings.error ?? shipments.error;
  const wasFailing = channel.push_failures > 0;
  if (!error) {
    // That nothing is due says nothing, if all has been set aside.
    if (wasFailing && !(await hasSetAside(services.database.db, channel.id)))
      await recordRecovery(services, channel);
    return;
  }
  if (listings.seemsDown) return pauseChannel(services, channel, error);
  if (shipments.seemsDown)
    return write(services, channelActor(channel), async (ctx) => {
      await recordFailure(ctx, channel, error);
      await postponeShipments(ctx, channel.id, await beginPause(ctx, channel, error));
    });

  const gotThrough = listings.gotThrough || shipments.gotThrough || others.gotThrough;
  if (!gotThrough && (wasFailing || listings.hasNewFailure || shipments.hasNewFailure))
    await write(services, channelActor(channel), (ctx) => recordFailure(ctx, channel, error));
}

/** Nothing at all is sent until the pause is over. */
export function pauseChannel(
  services: Services,
  channel: ChannelRow,
  error: ChannelError,
): Promise<void> {
  return write(services, channelActor(channel), async (ctx) => {
    await recordFailure(ctx, channel, error);
    const push_retry_at = await beginPause(ctx, channel, error);
    await saveChannel(ctx, channel.id, { push_retry_at, ...lapseOn(error) });
  });
}

export function recordRecovery(services: Services, channel: ChannelRow): Promise<void> {
  return write(services, channelActor(channel), async (ctx) => {
    await saveChannel(ctx, channel.id, {
      push_error: null,
      push_failures: 0,
      push_pauses: 0,
      push_retry_at: null,
      set_aside_until: null,
    });
    await releaseSetAside(ctx, channel.id);
    await logEntry(ctx, channel.id, 'info', 'Sending works again.');
  });
}

/** Gives the time at which it ends. */
async function beginPause(
  ctx: WriteContext,
  channel: ChannelRow,
  error: ChannelError,
): Promise<Instant> {
  const push_pauses = channel.push_pauses + 1;
  const range = error.fault === 'unavailable' && mayBeItsOwn(error) ? OUTAGE_RANGE : RETRY_RANGE;
  const endsAt = addMs(ctx.now, error.retryAfterMs ?? backoffMs(push_pauses, range, Math.random()));
  await saveChannel(ctx, channel.id, { push_pauses });
  ctx.enqueue({ name: 'channel.push', channelId: channel.id }, endsAt);
  return endsAt;
}

async function recordFailure(
  ctx: WriteContext,
  channel: ChannelRow,
  error: ChannelError,
): Promise<void> {
  const push_failures = channel.push_failures + 1;
  const set_aside_until = addMs(ctx.now, backoffMs(push_failures, OUTAGE_RANGE, Math.random()));
  await saveChannel(ctx, channel.id, { push_error: error.message, push_failures, set_aside_until });
  ctx.enqueue({ name: 'channel.push', channelId: channel.id }, set_aside_until);

  const isNews = error.message !== channel.push_error;
  if (error.fault !== 'unavailable') {
    const text = error.message;
    // Where only some calls are forbidden, each success of another makes it news again.
    if (isNews && error.status === 403) await announceFirst(ctx, channel, { text, mark: text });
    else if (isNews) await announceProblem(ctx, channel, text);
  } else if (push_failures === LASTING_FAILURES) {
    // When only one kind of call is down, each success of another starts the count afresh.
    await announceFirst(ctx, channel, { text: `${OUTAGE} ${error.message}`, mark: OUTAGE });
  } else if (isNews) await logEntry(ctx, channel.id, 'problem', error.message);
}
