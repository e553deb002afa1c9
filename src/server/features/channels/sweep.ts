import { TZDate } from '@date-fns/tz';
import { addMs, DAY_MS, type Instant } from '../../../domain/time.ts';
import type { Config } from '../../../domain/wire/config.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import { requirePermission, write, type WriteContext } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import { channelActor, clientFor } from './client.ts';
import { checkForDrift } from './drift.ts';
import { credentialsExpiry } from './expiry.ts';
import { announceProblem, logEntry } from './health.ts';
import { fetchOrders } from './poll.ts';
import { activeChannel, activeChannels, channelRow, type ChannelRow } from './queries.ts';

/** How far back the sweep looks for orders that the polls missed. */
const SWEEP_BACK_MS = 7 * DAY_MS;
const WARNING_DAYS = [30, 14, 7, 3, 2, 1];

/** The last time that the account's clocks showed its hour for fetching missing orders. */
function lastSweepTime(now: Date, { timezone, get_missing_orders_hour }: Config): Instant {
  const local = new TZDate(now, timezone);
  const onDay = (daysAgo: number): number =>
    new TZDate(
      local.getFullYear(),
      local.getMonth(),
      local.getDate() - daysAgo,
      get_missing_orders_hour,
      timezone,
    ).getTime();
  return new Date(onDay(0) <= now.getTime() ? onDay(0) : onDay(1)).toISOString();
}

/** A sweep that was missed, because the server was off at that hour, is made up for. */
export async function queueDueSweeps(services: Services): Promise<void> {
  const { db } = services.database;
  for (const channel of await activeChannels(db)) {
    const config = await loadConfig({ db, accountId: channel.account_id });
    if ((channel.swept_at ?? channel.created_at) >= lastSweepTime(services.clock(), config))
      continue;
    await write(services, channelActor(channel), async (ctx) => {
      await ctx.db
        .updateTable('channels')
        .set({ swept_at: ctx.now })
        .where('id', '=', channel.id)
        .execute();
      ctx.enqueue({ name: 'channel.sweep', channelId: channel.id });
      await warnOfExpiry(services, ctx, channel);
    });
  }
}

async function warnOfExpiry(
  services: Services,
  ctx: WriteContext,
  channel: ChannelRow,
): Promise<void> {
  const expiry = credentialsExpiry(services, channel);
  const days = Math.ceil((Date.parse(expiry ?? '') - Date.parse(ctx.now)) / DAY_MS);
  if (!WARNING_DAYS.includes(days)) return;
  const text = `Its credentials expire within ${days === 1 ? 'a day' : `${days} days`}. Renew them, or orders will stop arriving.`;
  await announceProblem(ctx, channel, text, `Renew the connection to ${channel.name}`);
}

export async function sweepNow(ctx: WriteContext, channelId: number): Promise<void> {
  requirePermission(ctx, 'ChannelConfig');
  await channelRow(ctx, channelId);
  ctx.enqueue({ name: 'channel.sweep', channelId });
}

/** Fetches the last week's orders again, compares the live listings with ours, and renews the webhooks. */
export async function sweepChannel(
  services: Services,
  job: JobOf<'channel.sweep'>,
  { signal, isLastTry }: JobRun,
): Promise<void> {
  const channel = await activeChannel(services.database.db, job.channelId);
  if (!channel) return;
  try {
    const client = clientFor(services, channel, signal);
    await fetchOrders(
      services,
      channel,
      client,
      addMs(services.clock().toISOString(), -SWEEP_BACK_MS),
    );
    await checkForDrift(
      services,
      (await activeChannel(services.database.db, channel.id)) ?? channel,
      client,
      signal,
    );
    if (channel.webhook_url !== null) await client.webhooks?.subscribe(channel.webhook_url);
  } catch (error) {
    if (signal.aborted || !(error instanceof ChannelError)) throw error;
    if (error.fault === 'unavailable' && !isLastTry) throw error;
    const text = `The daily check stopped. ${error.message}`;
    await write(services, channelActor(channel), (ctx) =>
      logEntry(ctx, channel.id, 'problem', text),
    );
  }
}
