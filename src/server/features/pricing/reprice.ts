import type { Task } from '../../../domain/wire/task.ts';
import { systemActor, write, type WriteContext } from '../../context.ts';
import { letRequestsIn } from '../../jobs/pause.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { audit } from '../audit/record.ts';
import { productIdsAfter } from '../products/queries.ts';
import { addCounts, createTask, saveTask } from '../tasks/commands.ts';
import { showTask } from '../tasks/queries.ts';
import { runTask } from '../tasks/run.ts';
import { applyCalculators, summaryOf } from './apply.ts';
import { loadCalculations } from './queries.ts';

/** Few enough that a batch holds the database for only a moment. */
const PRODUCTS_PER_TRANSACTION = 50;

/** Starts repricing the whole catalogue once this transaction commits. Without calculators there is no task. */
export async function queueReprice(ctx: WriteContext): Promise<Task | undefined> {
  if ((await loadCalculations(ctx)).length === 0) return undefined;
  const task = await createTask(ctx, 'reprice');
  const { total } = await ctx.db
    .selectFrom('products')
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .where('account_id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  await saveTask(ctx, task.id, { total });
  ctx.enqueue({ name: 'prices.reprice', taskId: task.id, author: ctx.actor.name });
  return { ...task, total };
}

/**
 * Each batch commits with the task's progress, so after a crash it goes on where it was. Each reads
 * the rules afresh, so of two reprices that overlap, neither can write an outdated price.
 */
export function runReprice(
  services: Services,
  job: JobOf<'prices.reprice'>,
  run: JobRun,
): Promise<void> {
  const actor = systemActor(job.accountId, job.author);
  return runTask(services, job, run, async (row) => {
    let task = showTask(row);
    while (task.status === 'running') {
      run.signal.throwIfAborted();
      task = await write(services, actor, (ctx) => repriceNextBatch(ctx, task));
      await letRequestsIn();
    }
  });
}

async function repriceNextBatch(ctx: WriteContext, task: Task): Promise<Task> {
  const { lastProductId = 0, ...soFar } = task.counts;
  const ids = await productIdsAfter(ctx, lastProductId, PRODUCTS_PER_TRANSACTION);
  const counts = addCounts(soFar, (await applyCalculators(ctx, ids)).counts);
  const done = task.done + ids.length;
  const lastId = ids[PRODUCTS_PER_TRANSACTION - 1];

  const progress: Pick<Task, 'status' | 'done' | 'total' | 'counts'> =
    lastId === undefined
      ? { status: 'done', done, total: done, counts }
      : {
          status: 'running',
          done,
          total: task.total,
          counts: { ...counts, lastProductId: lastId },
        };
  await saveTask(ctx, task.id, progress);
  if (progress.status === 'done' && Object.values(counts).some((count) => count > 0)) {
    await audit(ctx, { area: 'prices', subject: 'Reprice', summary: summaryOf(counts) });
  }
  return { ...task, ...progress };
}
