import { IMPORT_STEPS, Step } from '../../../domain/listings/import-job.ts';
import type { ImportJob } from '../../../domain/wire/remote-listing.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { can, requirePermission, type ReadContext, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { channelRow } from '../channels/queries.ts';
import { createTask, saveTask } from '../tasks/commands.ts';
import { showTask } from '../tasks/queries.ts';

const PROBLEMS_SHOWN = 100;

type JobRow = Row<'tasks'> & Pick<Row<'listing_imports'>, 'step' | 'updated_at'>;

export function latestJob(
  { db }: Pick<ReadContext, 'db'>,
  channelId: number,
): Promise<JobRow | undefined> {
  return db
    .selectFrom('listing_imports')
    .innerJoin('tasks', 'tasks.id', 'listing_imports.task_id')
    .selectAll('tasks')
    .select(['step', 'updated_at'])
    .where('channel_id', '=', channelId)
    .executeTakeFirst();
}

export async function countListings(
  ctx: ReadContext,
  channelId: number,
): Promise<{ linked: number; unlinked: number }> {
  const { all, linked } = await ctx.db
    .selectFrom('listings')
    .select((eb) => [
      eb.fn.countAll<number>().as('all'),
      eb.fn.count<number>('product_id').as('linked'),
    ])
    .where('channel_id', '=', channelId)
    .executeTakeFirstOrThrow();
  return { linked, unlinked: all - linked };
}

export async function loadImportJob(ctx: ReadContext, channelId: number): Promise<ImportJob> {
  const row = await latestJob(ctx, channelId);
  const task = row && showTask(row);
  const { linked, unlinked } = await countListings(ctx, channelId);
  return {
    channelId,
    status: task?.status ?? 'unknown',
    at: row?.created_at ?? null,
    atEnd: row && row.status !== 'running' ? row.updated_at : null,
    stepId: row?.step ?? 0,
    stepOf: IMPORT_STEPS.length,
    done: task?.done ?? 0,
    total: task?.total ?? null,
    counts: {
      raw: linked + unlinked,
      existing: linked,
      linked: 0,
      broken: 0,
      ...task?.counts,
      unlinked,
    },
    problems: task?.problems.slice(0, PROBLEMS_SHOWN).map(({ message }) => message) ?? [],
    message: task?.message ?? null,
  };
}

/** Reads the channel's listings, links them by SKU, and scores matches for the rest. */
export function startImport(ctx: WriteContext, channelId: number): Promise<Task> {
  return startJob(ctx, channelId, Step.Read);
}

/** Links and scores the stored listings against today's products, without asking the channel. */
export function startReprocessing(ctx: WriteContext, channelId: number): Promise<Task> {
  return startJob(ctx, channelId, Step.Link);
}

/** A channel has one job at a time. While that runs, asking for another gives the same. */
async function startJob(ctx: WriteContext, channelId: number, step: number): Promise<Task> {
  if (!can(ctx, 'ProductCreate')) requirePermission(ctx, 'ListingCreate');
  await channelRow(ctx, channelId);
  const row = await latestJob(ctx, channelId);
  const last = row && showTask(row);
  if (last?.status === 'running') return last;

  const task = await createTask(ctx, 'listing-import');
  const job = { task_id: task.id, step, updated_at: ctx.now };
  await ctx.db
    .insertInto('listing_imports')
    .values({ account_id: ctx.accountId, channel_id: channelId, ...job })
    .onConflict((conflict) => conflict.column('channel_id').doUpdateSet(job))
    .execute();
  ctx.enqueue({ name: 'channel.importListings', channelId, taskId: task.id });

  const nothing = { raw: 0, existing: 0, linked: 0, unlinked: 0, broken: 0 };
  const start = { counts: nothing, problems: task.problems };
  if (step !== Step.Read) {
    // What was broken stays so until the channel is read again.
    const { linked, unlinked } = await countListings(ctx, channelId);
    const broken = last?.counts.broken ?? 0;
    start.counts = { ...nothing, raw: linked + unlinked, existing: linked, unlinked, broken };
    start.problems = last?.problems ?? [];
  }
  await saveTask(ctx, task.id, start);
  return { ...task, ...start };
}

export async function saveProgress(
  ctx: WriteContext,
  { channelId, taskId }: { channelId: number; taskId: number },
  { step, ...changes }: Partial<Omit<Task, 'id' | 'kind'>> & { step?: number },
): Promise<void> {
  await saveTask(ctx, taskId, changes);
  await ctx.db
    .updateTable('listing_imports')
    .set({ step, updated_at: ctx.now })
    .where('channel_id', '=', channelId)
    .execute();
}
