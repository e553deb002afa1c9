import { UNDO_DAYS } from '../../../domain/files/limits.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import { can, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { dropEmptyGroups, ensureGroups } from '../groups/commands.ts';
import type { ListWork } from '../imports/batches.ts';
import { wholeList } from '../imports/chunks.ts';
import { importRow, loadImport, type ImportRow } from '../imports/records.ts';
import { deleteProduct, updateProduct } from '../products/commands.ts';
import { productRows } from '../products/queries.ts';
import { tagsOfProducts } from '../products/tagging.ts';
import { isRestatedSince } from '../stock/queries.ts';
import { deleteTag } from '../tags/commands.ts';
import { createTask, saveTask } from '../tasks/commands.ts';
import { deleteVendor } from '../vendors/commands.ts';
import { journalLength, moveStock, type StockMove } from './apply.ts';
import { currentValues, differences, without } from './differences.ts';
import { ADDITIONS, JOURNAL, productIdOf, type Addition, type JournalEntry } from './journal.ts';
import { rulesOf } from './plan.ts';
import { requireNoLaterImport } from './undo-order.ts';

type ProductRow = Row<'products'>;
type Outcome = 'deleted' | 'archived' | 'restored' | 'kept';

/** An import that stopped halfway can be undone too. Asking twice does it once. */
export async function startUndo(ctx: WriteContext, importId: number): Promise<void> {
  const { task, undo, created_at } = await loadImport(ctx, 'products', importId);
  if (task.status === 'running')
    throw new Refusal('in_use', 'This import is still running. Undo it when it has ended.');
  if (undo && undo.status !== 'failed') return;
  if (created_at < addMs(ctx.now, -UNDO_DAYS * DAY_MS))
    throw new Refusal('move_not_allowed', `An import can be undone for ${UNDO_DAYS} days.`);
  await requireNoLaterImport(ctx, await importRow(ctx, 'products', importId));

  const { id } = await createTask(ctx, 'product-undo');
  await saveTask(ctx, id, {
    total: journalLength(task.counts),
    done: undo?.done,
    counts: undo?.counts,
    problems: undo?.problems,
  });
  await ctx.db
    .updateTable('imports')
    .set({ undo_task_id: id })
    .where('id', '=', importId)
    .execute();
  ctx.enqueue({ name: 'import.run', importId, taskId: id });
}

/** Takes back what the import did, and nothing that has happened since. */
export function undoWork({ id, file_name, layout, settings }: ImportRow): ListWork<JournalEntry> {
  const rules = rulesOf(layout ?? '', fromJson(settings ?? '{}'));
  return {
    list: JOURNAL,

    async apply(ctx, entries) {
      const products = await productRows(ctx, entries.map(productIdOf));
      const tags = await tagsOfProducts(ctx, [...products.keys()]);
      const counts: Partial<Record<Outcome, number>> = {};
      const problems: { message: string }[] = [];
      const moves: StockMove[] = [];

      for (const entry of entries) {
        const product = products.get(productIdOf(entry));
        if (!product) continue;
        const note = (message: string): void => void problems.push({ message });
        const outcome = await (
          typeof entry === 'number'
            ? remove(ctx, product, note)
            : restore(ctx, product, tags.get(product.id), entry, note)
        ).catch((error: unknown): Outcome => {
          // These commands refuse before they change anything.
          if (!(error instanceof Refusal) || error.code === 'forbidden') throw error;
          note(
            error.code === 'in_use'
              ? error.message + stockThatStays(product)
              : `${product.sku} was not restored. ${error.explanation}`,
          );
          return 'kept';
        });
        counts[outcome] = (counts[outcome] ?? 0) + 1;
        if (typeof entry === 'number' || entry.onHandDelta === 0 || product.is_pack === 1) continue;
        if (await isRestatedSince(ctx, product, entry.at))
          note(`${product.sku} has been counted since. Its stock stays.`);
        // Dated as the import, so that a count which is still on a device comes out right.
        else moves.push({ id: product.id, onHandDelta: -entry.onHandDelta, at: entry.at });
      }
      await moveStock(ctx, moves, rules, `Undid the import of ${file_name}`);
      return { counts, problems };
    },

    async finish(ctx) {
      for (const addition of (await wholeList<Addition>(ctx.db, id, ADDITIONS)).reverse())
        await dropIfUnused(ctx, addition);
    },
  };
}

function stockThatStays({ on_hand }: ProductRow): string {
  return on_hand === 0 ? '' : ` It keeps its ${on_hand} on hand: count it if that is wrong.`;
}

async function remove(
  ctx: WriteContext,
  product: ProductRow,
  note: (message: string) => void,
): Promise<Outcome> {
  const { id, sku, field_times } = product;
  if (field_times !== '{}') {
    note(`${sku} has been edited since the import, so it stays.${stockThatStays(product)}`);
    return 'kept';
  }
  if (can(ctx, 'ProductDelete')) {
    await deleteProduct(ctx, id);
    return 'deleted';
  }
  await updateProduct(ctx, id, { status: ProductStatus.Archived });
  return 'archived';
}

async function restore(
  ctx: WriteContext,
  product: ProductRow,
  tagIds: number[] | undefined,
  { before, after, formerGroup, wasUnedited, at }: Exclude<JournalEntry, number>,
  note: (message: string) => void,
): Promise<Outcome> {
  const current = currentValues(product, tagIds);
  const overtaken = differences(current, after).after;
  const changes = differences(current, without(before, overtaken)).after;
  if (overtaken.cost_calc_id !== undefined) delete changes.cost;
  if (overtaken.base_calc_id !== undefined) delete changes.price;
  if (changes.group_id && formerGroup) [changes.group_id] = await ensureGroups(ctx, [formerGroup]);

  try {
    if (Object.keys(changes).length > 0) await updateProduct(ctx, product.id, changes);
  } finally {
    await dropEmptyGroups(ctx, [changes.group_id ?? null]);
  }
  // So that the import which created it can still take it away.
  const editTimes = Object.values(fromJson<Record<string, string>>(product.field_times));
  if (wasUnedited && editTimes.every((time) => time === at))
    await ctx.db
      .updateTable('products')
      .set({ field_times: '{}' })
      .where('id', '=', product.id)
      .execute();
  if (Object.keys(overtaken).length > 0)
    note(`${product.sku} has been edited since the import. Those edits stay.`);
  return 'restored';
}

async function dropIfUnused(ctx: WriteContext, { table, id }: Addition): Promise<void> {
  const { db } = ctx;
  const uses =
    table === 'tags'
      ? [
          db.selectFrom('product_tags').select('id').where('tag_id', '=', id),
          db.selectFrom('tags').select('id').where('parent_id', '=', id),
        ]
      : [
          db.selectFrom('products').select('id').where('vendor_id', '=', id),
          db.selectFrom('purchase_orders').select('id').where('vendor_id', '=', id),
        ];
  for (const use of uses) {
    if (
      await db
        .selectNoFrom((eb) => eb.lit(1).as('found'))
        .where((eb) => eb.exists(use))
        .executeTakeFirst()
    )
      return;
  }

  const exists = await db.selectFrom(table).select('id').where('id', '=', id).executeTakeFirst();
  if (exists && table === 'tags' && can(ctx, 'ReportConfig')) await deleteTag(ctx, id, 'recursive');
  if (exists && table === 'vendors' && can(ctx, 'VendorDelete')) await deleteVendor(ctx, id);
}
