import type { Task } from '../../../domain/wire/task.ts';
import type { WriteContext } from '../../context.ts';
import { showTask } from './queries.ts';

const MAX_STORED_PROBLEMS = 1000;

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
