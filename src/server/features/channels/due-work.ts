import { addMs } from '../../../domain/time.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { laneOf, type Job } from '../../jobs/queue.ts';
import type { Services } from '../../services.ts';

/**
 * Queues the polls whose time has come, and a push for every channel that is owed something. Each
 * statement commits alone: holding several channels' rows or jobs would deadlock with their accounts' writes.
 */
export async function queueDueChannelWork({
  database: { db },
  jobs,
  events,
  clock,
  timing,
}: Services): Promise<void> {
  const now = clock().toISOString();

  const toPoll = await db
    .selectFrom('channels')
    .select(['id', 'account_id', 'type'])
    .where('next_poll_at', '<=', now)
    .execute();
  for (const { id, type } of toPoll) {
    const everyMs = Math.max(timing.pollEveryMs, connectorFor(type).limits.pollEveryMs ?? 0);
    await db
      .updateTable('channels')
      .set({ next_poll_at: addMs(now, everyMs) })
      .where('id', '=', id)
      .execute();
  }

  const toPush = await db
    .selectFrom('channels')
    .select(['id', 'account_id'])
    .where((eb) => eb.and({ paused: 0, awaits_sign_in: 0 }))
    .where('deleted_at', 'is', null)
    .where((eb) => eb.or([eb('push_retry_at', 'is', null), eb('push_retry_at', '<=', now)]))
    .where((eb) => {
      const listings = eb
        .selectFrom('listings')
        .select('id')
        .whereRef('channel_id', '=', 'channels.id');
      const orders = eb
        .selectFrom('orders')
        .select('id')
        .whereRef('channel_id', '=', 'channels.id');
      const updates = eb
        .selectFrom('property_updates')
        .select('id')
        .whereRef('channel_id', '=', 'channels.id');
      return eb.or([
        eb('push_failures', '>', 0),
        eb.and([
          eb('enable_push', '=', 1),
          eb.exists(listings.where('push_version', 'is not', null)),
        ]),
        eb.exists(orders.where('confirm_after', '<=', now)),
        eb.exists(orders.where('acknowledge_after', '<=', now)),
        eb.exists(updates.where('due_at', '<=', now)),
      ]);
    })
    .execute();

  const due: Job[] = [
    ...toPoll.map(({ id, account_id }) => ({
      name: 'channel.poll' as const,
      channelId: id,
      accountId: account_id,
    })),
    ...toPush.map(({ id, account_id }) => ({
      name: 'channel.push' as const,
      channelId: id,
      accountId: account_id,
    })),
  ];
  for (const job of due) await jobs.add(db, { job, key: laneOf(job) });
  if (due.length > 0) events.jobsQueued();
}
