import { setImmediate } from 'node:timers/promises';
import type { SalesEntry } from '../../../domain/files/sales/read.ts';
import { isSameWording, wordingOf } from '../../../domain/files/sales/sightings.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { read, requirePermission, write, type Actor, type WriteContext } from '../../context.ts';
import { appendMany, insertMany } from '../../db/insert-many.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import type { ListWork } from '../imports/batches.ts';
import { importRow, loadImport, type ImportRow } from '../imports/records.ts';
import { shareOccasion } from './occasions.ts';
import { planSales } from './plan.ts';
import { revise, revisionsOf, storedLines, witnessOf } from './stored-lines.ts';

type Holder = Omit<Row<'sales_line_holders'>, 'id'>;

const DELETED_PER_TRANSACTION = 500;

/** The import holds every line of its file, also those that an earlier import stored. */
export function salesImportWork(row: ImportRow): ListWork<SalesEntry> {
  const witness = witnessOf(row);
  return {
    list: row.entry_list ?? '',
    belongTogether: shareOccasion,
    async apply(ctx, entries) {
      requirePermission(ctx, 'MetricsCreate');
      const { fresh, known, revisions, counts, problems } = await planSales(ctx, witness, entries);
      const holder = (line_id: number, wording: string | null): Holder => ({
        account_id: ctx.accountId,
        import_id: row.id,
        line_id,
        wording,
      });
      const freshIds = await insertMany(ctx.db, 'sales_lines', fresh);
      await appendMany(ctx.db, 'sales_line_holders', [
        ...freshIds.map((id) => holder(id, null)),
        ...known.map(({ line, seen }) =>
          holder(
            line.row.id,
            isSameWording(seen, line.wording) ? null : JSON.stringify(wordingOf(seen)),
          ),
        ),
      ]);
      await revise(ctx, revisions);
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
async function releaseSome(ctx: WriteContext, importId: number): Promise<boolean> {
  const { db } = ctx;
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
  // A line that stays becomes what the other imports say of it.
  const staying = await storedLines(ctx, ids, (batch) => (eb) => eb('id', 'in', batch));
  await revise(ctx, await revisionsOf(ctx, staying));
  return true;
}
