import type { ProductEntry } from '../../../domain/files/products/read.ts';
import type { Instant } from '../../../domain/time.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { ListWork } from '../imports/batches.ts';
import { addChunk } from '../imports/chunks.ts';
import { byRow } from '../imports/reading.ts';
import type { ImportRow } from '../imports/records.ts';
import { insertProducts, updateProduct } from '../products/commands.ts';
import { postMovements } from '../stock/ledger.ts';
import { Directory } from './directory.ts';
import { ADDITIONS, JOURNAL, REFUSED, type JournalEntry } from './journal.ts';
import { countsOf, planImport, rulesOf, type Rules, type Update } from './plan.ts';

/** Each batch is planned afresh, and commits with the journal that lets it be undone. */
export function productImportWork({
  id,
  file_name,
  layout,
  settings,
  entry_list,
}: ImportRow): ListWork<ProductEntry> {
  const rules = rulesOf(layout ?? '', fromJson(settings ?? '{}'));
  const reason = `${rules.quantity === 'add' ? 'Added' : 'Set'} by the import of ${file_name}`;

  return {
    list: entry_list ?? '',

    async apply(ctx, entries, { done, counts }) {
      const directory = await Directory.load(
        ctx,
        entries.flatMap((entry) => ('values' in entry ? (entry.names ?? []) : [])),
      );
      const plan = await planImport(ctx, entries, rules, directory);
      const created = plan.create.map(({ product }) => product);
      const additions = await directory.create(ctx, [
        ...created,
        ...plan.update.map(({ after }) => after),
      ]);

      await directory.createGroups(ctx, created);
      const journal: JournalEntry[] = await insertProducts(ctx, created, rules.source);
      for (const update of plan.update) journal.push(await applyUpdate(ctx, update, directory));
      await moveStock(
        ctx,
        plan.update.map(({ product, onHandDelta }) => ({ id: product.id, onHandDelta })),
        rules,
        reason,
      );

      const keep = async (list: string, start: number, kept: readonly unknown[]): Promise<void> => {
        if (kept.length > 0)
          await addChunk(
            ctx.db,
            { accountId: ctx.accountId, importId: id, list },
            start,
            JSON.stringify(kept),
          );
      };
      await keep(JOURNAL, journalLength(counts), journal);
      await keep(REFUSED, done, plan.refused);
      await keep(ADDITIONS, done, additions);
      return { counts: countsOf(plan), problems: [...plan.refused, ...plan.warnings].sort(byRow) };
    },

    async finish(ctx, { refused }) {
      // The file is only needed to hand back its refused rows.
      if (!refused) await ctx.db.deleteFrom('import_files').where('import_id', '=', id).execute();
    },
  };
}

export function journalLength({
  created = 0,
  updated = 0,
}: Partial<Record<string, number>>): number {
  return created + updated;
}

async function applyUpdate(
  ctx: WriteContext,
  update: Update,
  directory: Directory,
): Promise<JournalEntry> {
  const { product, group, after, onHandDelta } = update;
  await directory.createGroups(ctx, [after]);
  if (Object.keys(after).length > 0) await updateProduct(ctx, product.id, after);

  const before = { ...update.before };
  // New tags have their real ids only now.
  if (after.tagged)
    before.tagged = Object.fromEntries(Object.entries(after.tagged).map(([id, on]) => [id, !on]));
  // A calculator overwrites the amount that was typed in, and taking it off again would not bring that back.
  if (before.cost_calc_id === null) before.cost = product.cost;
  if (before.base_calc_id === null) before.price = product.price;
  return {
    id: product.id,
    before,
    after,
    onHandDelta,
    at: ctx.at,
    formerGroup: before.group_id ? group : undefined,
    wasUnedited: product.field_times === '{}' || undefined,
  };
}

export interface StockMove {
  id: number;
  onHandDelta: number;
  at?: Instant;
}

/** Replacing the stock says what it is, as a count does. */
export async function moveStock(
  ctx: WriteContext,
  moves: readonly StockMove[],
  { quantity }: Rules,
  reason: string,
): Promise<void> {
  const moving = moves.filter(({ onHandDelta }) => onHandDelta !== 0);
  if (moving.length > 0) requirePermission(ctx, 'QuantityEdit');
  await postMovements(
    ctx,
    moving.map(({ id, onHandDelta, at }) => ({
      productId: id,
      kind: quantity === 'add' ? 'adjustment' : 'count',
      change: { onHand: onHandDelta },
      reason,
      at,
    })),
  );
}
