import { byId } from '../../../domain/collections.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { FileKind, ImportRecord } from '../../../domain/wire/import.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { metricsChannels } from '../sales-import/channels.ts';
import { showTask } from '../tasks/queries.ts';

export type ImportRow = Row<'imports'>;

const LISTED_PRODUCT_IMPORTS = 50;

/** A file may hold costs or buyers' names, so it is for whoever brought it, and for the owner. */
export function mayOpen({ actor }: ReadContext, { user_id }: ImportRow): boolean {
  return actor.role === 'owner' || user_id === actor.userId;
}

/** Sales history, once imported, belongs to the whole account. */
export async function importRow(ctx: ReadContext, kind: FileKind, id: number): Promise<ImportRow> {
  const row = await ctx.db
    .selectFrom('imports')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.account_id !== ctx.accountId || row.kind !== kind) throw notFound('import');
  if (!mayOpen(ctx, row) && !(kind === 'sales' && row.task_id !== null)) throw notFound('import');
  return row;
}

export async function loadImport(
  ctx: ReadContext,
  kind: FileKind,
  id: number,
): Promise<ImportRecord> {
  const [record] = await showImports(ctx, [await importRow(ctx, kind, id)], true);
  if (!record) throw notFound('import');
  return record;
}

/** Newest first, and without their problems. */
export async function listImports(ctx: ReadContext, kind: FileKind): Promise<ImportRecord[]> {
  const rows = await ctx.db
    .selectFrom('imports')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('kind', '=', kind)
    .where('task_id', 'is not', null)
    .orderBy('id', 'desc')
    .execute();
  const shown =
    kind === 'sales'
      ? rows
      : rows.filter((row) => mayOpen(ctx, row)).slice(0, LISTED_PRODUCT_IMPORTS);
  return showImports(ctx, shown, false);
}

async function showImports(
  ctx: ReadContext,
  rows: ImportRow[],
  withProblems: boolean,
): Promise<ImportRecord[]> {
  const taskIds = rows
    .flatMap(({ task_id, undo_task_id }) => [task_id, undo_task_id])
    .filter((id) => id !== null);
  const taskRows = await inBatches(taskIds, (ids) =>
    ctx.db.selectFrom('tasks').selectAll().where('id', 'in', ids).execute(),
  );
  const tasks = byId(
    taskRows.map((row) => showTask(withProblems ? row : { ...row, problems: '[]' })),
  );
  const channels = byId(await metricsChannels(ctx));

  return rows.flatMap(({ id, file_name, layout, author, created_at, ...row }) => {
    const task = tasks.get(row.task_id ?? 0);
    if (!task) return [];
    const channel = channels.get(row.channel_id ?? 0) ?? null;
    const undo = tasks.get(row.undo_task_id ?? 0) ?? null;
    return { id, file_name, layout: layout ?? '', author, created_at, channel, task, undo };
  });
}
