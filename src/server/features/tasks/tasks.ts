import { notFound, Refusal } from '../../../domain/refusal.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import { systemActor, write, type ReadContext, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';

const MAX_STORED_PROBLEMS = 1000;

export function showTask(row: Row<'tasks'>): Task {
  const { id, kind, status, done, total, message } = row;
  return {
    id,
    kind,
    status,
    done,
    total,
    message,
    counts: fromJson(row.counts),
    problems: fromJson(row.problems),
  };
}

export async function createTask(ctx: WriteContext, kind: Task['kind']): Promise<Task> {
  const values = {
    account_id: ctx.accountId,
    user_id: ctx.actor.userId,
    kind,
    created_at: ctx.now,
  };
  const row = await ctx.db
    .insertInto('tasks')
    .values({ ...values, status: 'running', counts: '{}', problems: '[]' })
    .returningAll()
    .executeTakeFirstOrThrow();
  ctx.emit({ type: 'task-update' });
  return showTask(row);
}

/** A task is shown only to whoever started it. */
export async function loadTask(ctx: ReadContext, id: number): Promise<Task> {
  const row = await ctx.db.selectFrom('tasks').selectAll().where('id', '=', id).executeTakeFirst();
  if (row?.account_id !== ctx.accountId || row.user_id !== ctx.actor.userId) throw notFound('task');
  return showTask(row);
}

/** Without their problems, which only the task's own screen lists. */
export async function recentTasks(ctx: ReadContext): Promise<Task[]> {
  const rows = await ctx.db
    .selectFrom('tasks')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('user_id', '=', ctx.actor.userId)
    .where('created_at', '>', addMs(ctx.now, -DAY_MS))
    .orderBy('id', 'desc')
    .limit(8)
    .execute();
  return rows.map((row) => showTask({ ...row, problems: '[]' }));
}

export async function saveTask(
  ctx: WriteContext,
  id: number,
  changes: Partial<Omit<Task, 'id' | 'kind'>>,
): Promise<void> {
  const { counts, problems, ...plain } = changes;
  ctx.emit({ type: 'task-update' });
  await ctx.db
    .updateTable('tasks')
    .set({
      ...plain,
      counts: counts && JSON.stringify(counts),
      problems: problems && JSON.stringify(problems.slice(0, MAX_STORED_PROBLEMS)),
    })
    .where('id', '=', id)
    .execute();
}

export function addCounts(counts: Task['counts'], more: Task['counts']): Task['counts'] {
  const sums = Object.entries(more).map(
    ([name, count]) => [name, (counts[name] ?? 0) + count] as const,
  );
  return { ...counts, ...Object.fromEntries(sums) };
}

/** Runs a task's job unless it has ended, and records the failures that trying again cannot mend. */
export async function runTask(
  services: Services,
  { accountId, taskId }: { accountId: number; taskId: number },
  { signal, isLastTry }: JobRun,
  work: (task: Row<'tasks'>) => Promise<void>,
): Promise<void> {
  const task = await services.database.db
    .selectFrom('tasks')
    .selectAll()
    .where('id', '=', taskId)
    .executeTakeFirst();
  if (task?.status !== 'running') return;

  try {
    await work(task);
  } catch (error) {
    const final =
      error instanceof Refusal || (error instanceof ChannelError && error.fault !== 'unavailable');
    if (!final && (signal.aborted || !isLastTry)) throw error;

    const message = describeFailure(services, error);
    await write(services, systemActor(accountId), (ctx) =>
      saveTask(ctx, taskId, { status: 'failed', message }),
    );
  }
}

function describeFailure({ log }: Services, error: unknown): string {
  if (error instanceof Refusal) return error.explanation;
  if (error instanceof ChannelError) return error.message;
  log.error({ err: error }, 'task failed');
  return "Something went wrong on the server. The server's log has the cause.";
}
