import { notFound } from '../../../domain/refusal.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { Task } from '../../../domain/wire/task.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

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
