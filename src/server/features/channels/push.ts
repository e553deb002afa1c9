import { backoffMs } from '../../../domain/backoff.ts';
import { addMs, HOUR_MS, MINUTE_MS } from '../../../domain/time.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { write } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { advanceNextUpdate } from '../remote-properties/deliver.ts';
import { acknowledgeNextOrders } from './acknowledge.ts';
import { channelActor, clientFor } from './client.ts';
import { announceProblem, lapseOn, logEntry, saveChannel } from './health.ts';
import { confirmNextShipments } from './push-shipments.ts';
import { pushNextListings } from './push-listings.ts';
import { pushNextPrices } from './push-prices.ts';
import { activeChannel, isCatchingUp, type ChannelRow } from './queries.ts';
import { FAILURES_OF_AN_OUTAGE, hasSetAside, isServerError } from './set-aside.ts';

const RETRY_RANGE = { firstMs: 1000, longestMs: 10 * MINUTE_MS };
/** A server error may be about one item, for which the others must not wait long. */
const SERVER_ERROR_RANGE = { firstMs: 1000, longestMs: MINUTE_MS };

/**
 * Sends a channel everything that is due: quantities, prices, shipments and properties. What is due
 * is marked on the rows, so nothing is lost with a job, and only the newest value of each is sent.
 */
export async function pushToChannel(
  services: Services,
  job: JobOf<'channel.push'>,
  { signal }: JobRun,
): Promise<void> {
  for (;;) {
    // Read afresh each round, so that switching pushing off takes effect between batches.
    const stored = await activeChannel(services.database.db, job.channelId);
    const now = services.clock().toISOString();
    if (!stored || (stored.push_retry_at ?? '') > now) return;
    // Failures that ended in setting something aside say nothing of the channel an hour later.
    const isStale = (stored.push_retry_at ?? now) < addMs(now, -HOUR_MS);
    const channel = isStale ? { ...stored, push_failures: 0 } : stored;

    try {
      const sent = await sendRound(services, channel, clientFor(services, channel, signal), signal);
      // That nothing is due says nothing, if all has been set aside.
      if (
        stored.push_failures > 0 &&
        (sent > 0 || !(await hasSetAside(services.database.db, channel.id)))
      )
        await recordRecovery(services, channel);
      if (sent === 0) return;
    } catch (error) {
      if (signal.aborted || !(error instanceof ChannelError)) throw error;
      return retryLater(services, channel, error);
    }
  }
}

/** Sends a little of each kind, and returns how much that was. */
async function sendRound(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  signal: AbortSignal,
): Promise<number> {
  // First, since a channel may deduct an order's units again until it has been acknowledged.
  const orders = await acknowledgeNextOrders(services, channel, client, signal);
  const isSending =
    channel.enable_push === 1 &&
    channel.orders_first === 0 &&
    !(await isCatchingUp(services.database.db, channel.account_id));
  const listings = isSending ? await pushNextListings(services, channel, client) : 0;
  const shipments = await confirmNextShipments(services, channel, client);
  // The rest waits while more quantities may be due.
  if (listings > 0) return orders + listings + shipments;
  if (isSending) await pushNextPrices(services, channel, client, signal);
  return orders + shipments + (await advanceNextUpdate(services, channel, client, signal));
}

function recordRecovery(services: Services, channel: ChannelRow): Promise<void> {
  const healthy = { push_error: null, push_failures: 0, push_retry_at: null };
  return write(services, channelActor(channel), async (ctx) => {
    await saveChannel(ctx, channel.id, healthy);
    await logEntry(ctx, channel.id, 'info', 'Sending works again.');
  });
}

function retryLater(services: Services, channel: ChannelRow, error: ChannelError): Promise<void> {
  return write(services, channelActor(channel), async (ctx) => {
    const failures = channel.push_failures + 1;
    const retryAt = addMs(
      ctx.now,
      error.retryAfterMs ??
        backoffMs(failures, isServerError(error) ? SERVER_ERROR_RANGE : RETRY_RANGE, Math.random()),
    );
    await saveChannel(ctx, channel.id, {
      push_error: error.message,
      push_failures: failures,
      push_retry_at: retryAt,
      ...lapseOn(error),
    });
    const isLasting = error.fault !== 'unavailable';
    const isNews = error.message !== channel.push_error;
    if (isLasting ? isNews : failures === FAILURES_OF_AN_OUTAGE)
      await announceProblem(ctx, channel, error.message);
    else if (isNews) await logEntry(ctx, channel.id, 'problem', error.message);
    ctx.enqueue({ name: 'channel.push', channelId: channel.id }, retryAt);
  });
}
