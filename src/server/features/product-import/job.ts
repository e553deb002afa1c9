import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../../domain/collections.ts';
import type { DecimalMark } from '../../../domain/files/numbers.ts';
import { readProductFile, type ProductFile } from '../../../domain/files/product-file.ts';
import { notFound, Refusal } from '../../../domain/refusal.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { read, write, type Actor, type ReadContext, type WriteContext } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { findMember } from '../accounts/queries.ts';
import { requireFieldPermissions } from '../products/commands.ts';
import { addCounts, createTask, runTask, saveTask, showTask } from '../tasks/tasks.ts';
import { applyImport, countsOf, ITEMS_PER_TRANSACTION } from './apply.ts';

export async function storeUpload(
  ctx: WriteContext,
  name: string,
  content: Buffer,
): Promise<number> {
  const values = { account_id: ctx.accountId, name, content, created_at: ctx.now };
  return (
    await ctx.db.insertInto('uploads').values(values).returning('id').executeTakeFirstOrThrow()
  ).id;
}

export async function startProductImport(
  ctx: WriteContext,
  uploadId: number,
  decimal?: DecimalMark,
): Promise<Task> {
  const upload = await ctx.db
    .selectFrom('uploads')
    .select('account_id')
    .where('id', '=', uploadId)
    .executeTakeFirst();
  if (upload?.account_id !== ctx.accountId) throw notFound('upload');

  const task = await createTask(ctx, 'product-import');
  ctx.enqueue({ name: 'products.import', uploadId, taskId: task.id, decimal });
  return task;
}

/** Each batch commits with the task's progress, so after a crash the import goes on where it was. */
export function runProductImport(
  services: Services,
  job: JobOf<'products.import'>,
  run: JobRun,
): Promise<void> {
  return runTask(services, job, run, async (row) => {
    const member = await findMember(services.database.db, {
      accountId: job.accountId,
      userId: row.user_id ?? 0,
    });
    if (!member)
      throw new Refusal('forbidden', 'Whoever started this import has left the account.');
    const { actor } = member;

    const content = await read(services, actor, (ctx) => uploadContent(ctx, job.uploadId));
    const file = readProductFile(content, { decimal: job.decimal });
    requireImportPermissions(actor, file);

    let { done, counts, problems } = showTask(row);
    if (done === 0) [counts, problems] = [{ refused: file.problems.length }, file.problems];
    for (const batch of batchesOf(file.items.slice(done), ITEMS_PER_TRANSACTION)) {
      run.signal.throwIfAborted();
      await write(services, actor, async (ctx) => {
        const plan = await applyImport(ctx, file, batch);
        done += batch.length;
        counts = addCounts(counts, countsOf(plan));
        problems = problems.concat(plan.problems);
        await saveTask(ctx, job.taskId, { done, total: file.items.length, counts, problems });
      });
      await setImmediate();
    }

    await write(services, actor, async (ctx) => {
      const byRow = problems.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0));
      await saveTask(ctx, job.taskId, { status: 'done', total: done, counts, problems: byRow });
      await ctx.db.deleteFrom('uploads').where('id', '=', job.uploadId).execute();
    });
  });
}

/** Checked for the whole file first, so that a missing permission does not stop an import halfway. */
export function requireImportPermissions(actor: Actor, file: ProductFile): void {
  const fields = [...new Set(file.items.flatMap(({ values }) => Object.keys(values)))];
  requireFieldPermissions({ actor }, fields, 'ProductEdit');
  requireFieldPermissions({ actor }, fields, 'ProductCreate');
}

async function uploadContent(ctx: ReadContext, id: number): Promise<Buffer> {
  const upload = await ctx.db
    .selectFrom('uploads')
    .select('content')
    .where('id', '=', id)
    .executeTakeFirst();
  if (!upload) throw notFound('upload');
  return upload.content;
}
