import { addMs, DAY_MS, earlier, type Instant } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { write, type WriteContext } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { channelActor, clientFor } from './client.ts';
import { announceProblem, lapseOn, logEntry, saveChannel } from './health.ts';
import { pagesOf } from './paging.ts';
import { activeChannel, connectedChannels, type ChannelRow } from './queries.ts';
import { storeOrders } from './store-orders.ts';
import { followTickets } from './tickets.ts';

/** How much history a newly connected channel is asked for. */
const FIRST_POLL_MS = 60 * DAY_MS;

export async function queuePolls(ctx: WriteContext): Promise<void> {
  for (const { id } of await connectedChannels(ctx))
    ctx.enqueue({ name: 'channel.poll', channelId: id });
}

/** Fetches what changed since the last poll. A failure is shown on the channel, and the next poll tries again. */
export async function pollOrders(
  services: Services,
  job: JobOf<'channel.poll'>,
  { signal }: JobRun,
): Promise<void> {
  const channel = await activeChannel(services.database.db, job.channelId);
  if (!channel) return;

  let problem: string | null;
  let failure: ChannelError | undefined;
  try {
    const client = clientFor(services, channel, signal);
    // Subscribing first leaves no gap between the poll's last order and the first webhook.
    const webhookProblem = await subscribe(services, channel, client);
    problem = (await fetchOrders(services, channel, client)) ?? webhookProblem;
    await followTickets(services, channel, client);
  } catch (error) {
    if (signal.aborted || !(error instanceof ChannelError)) throw error;
    [problem, failure] = [error.message, error];
  }
  const releasesPushes = channel.orders_first === 1 && !failure;
  const isRoutine = !releasesPushes && channel.catching_up === 0 && failure?.fault !== 'sign-in';
  if (isRoutine && problem === channel.poll_error) return;

  await write(services, channelActor(channel), async (ctx) => {
    await saveChannel(ctx, channel.id, {
      poll_error: problem,
      // Also after a failure: one channel that is down must not silence the others.
      catching_up: 0,
      ...lapseOn(failure),
      ...(releasesPushes && { orders_first: 0 }),
    });
    if (releasesPushes) ctx.enqueue({ name: 'channel.push', channelId: channel.id });
    if (problem !== null && channel.poll_error === null)
      await announceProblem(ctx, channel, problem);
    if (problem === null && channel.poll_error !== null)
      await logEntry(
        ctx,
        channel.id,
        'info',
        connectorFor(channel.type).noOrders
          ? 'The channel answers again.'
          : 'Orders are being fetched again.',
      );
  });
}

/** Fetches what changed since the last time, or `from` if that is earlier. Returns what could not be read. */
export async function fetchOrders(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  from?: Instant,
): Promise<string | null> {
  if (!client.listOrders) return null;
  const startedAt = services.clock().toISOString();
  const usual =
    channel.orders_fetched_at === null
      ? addMs(channel.created_at, -FIRST_POLL_MS)
      : addMs(channel.orders_fetched_at, -connectorFor(channel.type).limits.pollOverlapMs);
  const since = earlier(usual, from ?? usual);

  const unreadable: string[] = [];
  let completeUntil: Instant = startedAt;
  for await (const page of pagesOf((cursor) => client.listOrders?.(since, cursor))) {
    await storeOrders(services, channel, page.items);
    unreadable.push(...page.unreadable);
    completeUntil = earlier(completeUntil, page.asOf ?? startedAt);
  }

  // The mark stays put while an order cannot be read, so that it is asked for until it can.
  if (unreadable.length > 0) return `Order ${unreadable[0] ?? ''}`;
  await services.database.db
    .updateTable('channels')
    .set({ orders_fetched_at: completeUntil })
    .where('id', '=', channel.id)
    .execute();
  return null;
}

/** Asks the channel to call us, if it can reach us. Polling carries on either way. */
async function subscribe(
  services: Services,
  channel: ChannelRow,
  { webhooks }: ChannelClient,
): Promise<string | null> {
  const isLocal = webhooks?.isLocal === true || services.outbound.isSimulated(channel.account_id);
  const base = services.addresses.public ?? (isLocal ? services.addresses.local : undefined);
  const url =
    webhooks && base !== undefined ? `${base}/api/webhooks/${channel.webhook_token}` : null;
  if (url === channel.webhook_url) return null;

  try {
    if (url !== null) await webhooks?.subscribe(url);
  } catch (error) {
    if (isFault(error, 'refused')) return `Webhooks are off. ${error.message}`;
    throw error;
  }
  await write(services, channelActor(channel), (ctx) =>
    saveChannel(ctx, channel.id, { webhook_url: url }),
  );
  return null;
}
