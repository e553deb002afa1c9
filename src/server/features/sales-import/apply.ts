import { setImmediate } from 'node:timers/promises';
import type { SalesEntry } from '../../../domain/files/sales/read.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { read, requirePermission, write, type Actor, type WriteContext } from '../../context.ts';
import { appendMany, insertMany } from '../../db/insert-many.ts';
import type { Services } from '../../services.ts';
import type { ListWork } from '../imports/batches.ts';
import { importRow, loadImport, type ImportRow } from '../imports/records.ts';
import { planSales } from './plan.ts';

const DELETED_PER_TRANSACTION = 500;

/** The import holds every line of its file, also those that an earlier import stored. */
export function salesImportWork({ id, channel_id, entry_list }: ImportRow): ListWork<SalesEntry> {
  return {
    list: entry_list ?? '',
    async apply(ctx, entries) {
      requirePermission(ctx, 'MetricsCreate');
      const plan = await planSales(ctx, channel_id ?? 0, entries);
      const { fresh, storedIds, named, counts, problems } = plan;
      for (const { id: lineId, line } of named) {
        const { sku, sku_key, product_id } = line;
        const update = ctx.db.updateTable('sales_lines').set({ sku, sku_key, product_id });
        await update.where('id', '=', lineId).execute();
      }
      const lineIds = [...storedIds, ...(await insertMany(ctx.db, 'sales_lines', fresh))];
      await appendMany(
        ctx.db,
        'sales_line_holders',
        lineIds.map((line_id) => ({ account_id: ctx.accountId, import_id: id, line_id })),
      );
      return { counts, problems };
    },
  };
}

/** Removes the lines that no other import holds. The record goes last, so an interrupted deletion can be repeated. */
export async function deleteSalesImport(
  services: Services,
  actor: Actor,
  id: number,
): Promise<void> {
  requirePermission({ actor }, 'MetricsDelete');
  await read(services, actor, async (ctx) => {
    const { task_id } = await importRow(ctx, 'sales', id);
    if (task_id !== null && (await loadImport(ctx, 'sales', id)).task.status === 'running')
      throw new Refusal('in_use', 'This import is still running. Delete it when it has ended.');
  });
  while (await write(services, actor, (ctx) => releaseSome(ctx, id))) await setImmediate();
}

/** Says whether there may be more. */
async function releaseSome({ db }: WriteContext, importId: number): Promise<boolean> {
  const some = db
    .selectFrom('sales_line_holders')
    .select('id')
    .where('import_id', '=', importId)
    .limit(DELETED_PER_TRANSACTION);
  const released = await db
    .deleteFrom('sales_line_holders')
    .where('id', 'in', some)
    .returning('line_id')
    .execute();
  if (released.length === 0) {
    await db.deleteFrom('imports').where('id', '=', importId).execute();
    return false;
  }

  const ids = released.map(({ line_id }) => line_id);
  await db
    .deleteFrom('sales_lines')
    .where('id', 'in', ids)
    .where((eb) =>
      eb.not(
        eb.exists(
          eb
            .selectFrom('sales_line_holders')
            .select('line_id')
            .whereRef('line_id', '=', 'sales_lines.id'),
        ),
      ),
    )
    .execute();
  // A line that stays belongs to the channel of the earliest import that still holds it.
  await db
    .updateTable('sales_lines')
    .set((eb) => ({
      channel_id: eb
        .selectFrom('sales_line_holders')
        .innerJoin('imports', 'imports.id', 'import_id')
        .select('imports.channel_id')
        .whereRef('line_id', '=', 'sales_lines.id')
        .orderBy('import_id')
        .limit(1)
        .$castTo<{ channel_id: number }>(),
    }))
    .where('id', 'in', ids)
    .execute();
  return true;
}
