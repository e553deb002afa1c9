import { Refusal } from '../../../domain/refusal.ts';
import type { ProductSettings } from '../../../domain/wire/import.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { wholeList } from '../imports/chunks.ts';
import { mayOpen, type ImportRow } from '../imports/records.ts';
import { productRows } from '../products/queries.ts';
import { JOURNAL, productIdOf, type JournalEntry } from './journal.ts';

/**
 * Refuses while a later import stands on what this one did. That one's journal holds this one's values
 * as the old ones, so undoing it afterwards would bring them back.
 */
export async function requireNoLaterImport(ctx: ReadContext, row: ImportRow): Promise<void> {
  const laterOnes = await ctx.db
    .selectFrom('imports')
    .innerJoin('tasks', 'tasks.id', 'imports.task_id')
    .leftJoin('tasks as undo', 'undo.id', 'imports.undo_task_id')
    .selectAll('imports')
    .select('tasks.status')
    .where('imports.account_id', '=', ctx.accountId)
    .where('imports.kind', '=', 'products')
    .where('imports.task_id', '>', row.task_id)
    .where((eb) => eb('undo.status', 'is', null).or('undo.status', '!=', 'done'))
    .orderBy('imports.task_id', 'desc')
    .execute();
  if (laterOnes.length === 0) return;

  const journal = await wholeList<JournalEntry>(ctx.db, row.id, JOURNAL);
  const own = new Map(journal.map((entry) => [productIdOf(entry), entry]));
  for (const later of laterOnes) {
    const isOpen = mayOpen(ctx, later);
    const name = `A later import${isOpen ? `, ${later.file_name},` : ` by ${later.author}`}`;
    if (later.status === 'running')
      throw new Refusal('in_use', `${name} is still running. Try again when it has ended.`);

    const addsStock = fromJson<ProductSettings>(later.settings ?? '{}').quantity === 'add';
    const clash = (await wholeList<JournalEntry>(ctx.db, later.id, JOURNAL)).find((entry) =>
      standsOn(entry, own.get(productIdOf(entry)), addsStock),
    );
    if (clash === undefined) continue;
    const [product] = (await productRows(ctx, [productIdOf(clash)])).values();
    const advice = isOpen ? 'Undo that one first' : 'Ask them or the owner to undo that one first';
    throw new Refusal(
      'in_use',
      `${name} changed ${product?.sku ?? 'a product'} again. ${advice}, or import a file with the right values.`,
    );
  }
}

function standsOn(
  later: JournalEntry,
  earlier: JournalEntry | undefined,
  addsStock: boolean,
): boolean {
  if (earlier === undefined || typeof later === 'number') return false;
  if (typeof earlier === 'number') return true;
  if (earlier.onHandDelta !== 0 && later.onHandDelta !== 0 && !addsStock) return true;
  const fields = { ...earlier.before, ...earlier.after };
  return Object.keys({ ...later.before, ...later.after }).some((field) => field in fields);
}
