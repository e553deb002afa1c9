import { headerKey } from '../../../domain/files/mapping.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { ColumnChoices, FileKind, SavedMapping } from '../../../domain/wire/import.ts';
import { requirePermission, type ReadContext, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { sha256 } from '../../secrets.ts';

const IMPORT_PERMISSIONS = { products: 'ProductEdit', sales: 'MetricsCreate' } as const;

export async function savedMappings(ctx: ReadContext, kind: FileKind): Promise<SavedMapping[]> {
  const rows = await ctx.db
    .selectFrom('file_mappings')
    .select(['id', 'columns'])
    .where('account_id', '=', ctx.accountId)
    .where('kind', '=', kind)
    .execute();
  return rows.map(({ id, columns }) => ({ id, columns: fromJson(columns) }));
}

/** `mapping` names every column of its sheet, and replaces the one for the same headers. */
export async function saveMapping(
  ctx: WriteContext,
  kind: FileKind,
  mapping: ColumnChoices,
): Promise<void> {
  const columns = JSON.stringify(mapping);
  await ctx.db
    .insertInto('file_mappings')
    .values({
      account_id: ctx.accountId,
      kind,
      header_hash: sha256(headerKey(Object.keys(mapping))),
      columns,
    })
    .onConflict((conflict) =>
      conflict.columns(['account_id', 'kind', 'header_hash']).doUpdateSet({ columns }),
    )
    .execute();
}

export async function forgetMapping(ctx: WriteContext, id: number): Promise<void> {
  const row = await ctx.db
    .selectFrom('file_mappings')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.account_id !== ctx.accountId) throw notFound('saved mapping');
  requirePermission(ctx, IMPORT_PERMISSIONS[row.kind]);
  await ctx.db.deleteFrom('file_mappings').where('id', '=', id).execute();
}
