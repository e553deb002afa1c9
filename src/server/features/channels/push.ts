import { ChannelError } from '../../connectors/channel-error.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { advanceNextUpdate } from '../remote-properties/deliver.ts';
import { acknowledgeNextOrders } from './acknowledge.ts';
import { clientFor } from './client.ts';
import { concludeRun, pauseChannel, recordRecovery } from './push-health.ts';
import { pushNextListings } from './push-listings.ts';
import { pushNextPrices } from './push-prices.ts';
import { confirmNextShipments } from './push-shipments.ts';
import { Tally, type Tallies } from './push-tally.ts';
import { activeChannel, isCatchingUp, type ChannelRow } from './queries.ts';

/**
 * Sends a channel everything that is due: quantities, prices, shipments and properties. What is due
 * is marked on the rows, so nothing is lost with a job, and only the newest value of each is sent.
 */
export async function pushToChannel(
  services: Services,
  job: JobOf<'channel.push'>,
  { signal }: JobRun,
): Promise<void> {
  const tallies = { listings: new Tally(), shipments: new Tally(), others: new Tally() };
  for (;;) {
    // Read afresh each round, so that switching pushing off takes effect between batches.
    const channel = await activeChannel(services.database.db, job.channelId);
    if (!channel || (channel.push_retry_at ?? '') > services.clock().toISOString()) return;

    let tried: number;
    try {
      tried = await sendRound(services, channel, tallies, signal);
    } catch (error) {
      if (signal.aborted || !(error instanceof ChannelError)) throw error;
      return pauseChannel(services, channel, error);
    }
    if (tried === 0) return concludeRun(services, channel, tallies);
    if (channel.push_failures > 0 && Object.values(tallies).some(({ gotThrough }) => gotThrough))
      await recordRecovery(services, channel);
  }
}

/** Tries a little of each kind, and returns how much that was. */
async function sendRound(
  services: Services,
  channel: ChannelRow,
  tallies: Tallies,
  signal: AbortSignal,
): Promise<number> {
  const client = clientFor(services, channel, signal);
  // First, since a channel may deduct an order's units again until it has been acknowledged.
  const orders = await acknowledgeNextOrders(services, channel, client, signal);
  if (orders > 0) tallies.others.answered();
  const isSending =
    channel.enable_push === 1 &&
    channel.orders_first === 0 &&
    !(await isCatchingUp(services.database.db, channel.account_id));
  const listings = isSending
    ? await pushNextListings(services, channel, client, tallies.listings, signal)
    : 0;
  const tried =
    orders +
    listings +
    (await confirmNextShipments(services, channel, client, tallies.shipments, signal));
  // The rest waits while more quantities may be due.
  if (listings > 0) return tried;
  if (isSending) await pushNextPrices(services, channel, client, signal);
  return tried + (await advanceNextUpdate(services, channel, client, tallies.others, signal));
}
