import { batchesOf } from '../../../domain/collections.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { requirePermission, systemActor, write, type WriteContext } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { storeListings } from '../listings/commands.ts';
import { addCounts, createTask, runTask, saveTask } from '../tasks/tasks.ts';
import { clientFor } from './client.ts';
import { pagesOf } from './paging.ts';
import { activeChannel, channelRow } from './queries.ts';

const LISTINGS_PER_TRANSACTION = 100;

export async function startListingImport(ctx: WriteContext, channelId: number): Promise<Task> {
  requirePermission(ctx, 'ListingCreate');
  await channelRow(ctx, channelId);
  const task = await createTask(ctx, 'listing-import');
  ctx.enqueue({ name: 'channel.importListings', channelId, taskId: task.id });
  return task;
}

/** After a crash this starts again from the first page, which stores nothing twice. */
export function importListings(
  services: Services,
  job: JobOf<'channel.importListings'>,
  run: JobRun,
): Promise<void> {
  return runTask(services, job, run, async () => {
    const channel = await activeChannel(services.database.db, job.channelId);
    if (!channel)
      throw new Refusal('channel_unavailable', 'The channel is paused, or waits for a sign-in.');
    const client = clientFor(services, channel, run.signal);
    // Not the channel's own actor: a zero that linking causes is no sale, and may have to be confirmed.
    const actor = systemActor(channel.account_id, channel.name);

    let progress = { done: 0, counts: {}, problems: [] as Task['problems'] };
    for await (const page of pagesOf((cursor) => client.listListings?.(cursor))) {
      progress.problems.push(...page.unreadable.map((message) => ({ message })));
      for (const batch of batchesOf(page.items, LISTINGS_PER_TRANSACTION)) {
        await write(services, actor, async (ctx) => {
          const counts = addCounts(progress.counts, await storeListings(ctx, channel.id, batch));
          progress = { ...progress, done: progress.done + batch.length, counts };
          await saveTask(ctx, job.taskId, progress);
        });
      }
    }
    await write(services, actor, async (ctx) => {
      await saveTask(ctx, job.taskId, { ...progress, total: progress.done, status: 'done' });
      ctx.emit({ type: 'channel-update', id: channel.id });
    });
  });
}
