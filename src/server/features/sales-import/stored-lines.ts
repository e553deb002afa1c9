import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { byId, groupBy, unique } from '../../../domain/collections.ts';
import {
  consensusOf,
  isSameWording,
  wordingOf,
  type Sighting,
  type Witness,
  type Wording,
} from '../../../domain/files/sales/sightings.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { flag, fromJson, inBatches } from '../../db/columns.ts';
import type { Row, Tables } from '../../db/tables.ts';
import { productsBySku } from '../products/queries.ts';

type LineRow = Row<'sales_lines'>;
type Filter = (eb: ExpressionBuilder<Tables, 'sales_lines'>) => Expression<SqlBool>;
type WordingColumns = Omit<
  LineRow,
  'id' | 'account_id' | 'channel_id' | 'product_id' | 'order_id' | 'order_key' | 'fingerprint'
>;

/** A line, with what each import that holds it says of it. */
export interface StoredLine {
  row: LineRow;
  wording: Wording;
  sightings: Sighting[];
}

/** A stored line, and what its imports now make of it. */
export interface Revision {
  line: StoredLine;
  agreed: Sighting;
  productId: number | null;
}

export function columnsOf(wording: Wording): WordingColumns {
  const { day, minute, sku, title, quantity, total, currency } = wording;
  return {
    day,
    minute,
    is_zoned: flag(wording.isZoned),
    sku,
    sku_key: sku && skuKey(sku),
    title,
    quantity,
    total,
    currency,
    is_cancelled: flag(wording.isCancelled),
  };
}

export function witnessOf(
  row: Pick<Row<'imports'>, 'task_id' | 'channel_id' | 'first_day' | 'last_day'>,
): Witness {
  const { task_id, channel_id, first_day, last_day } = row;
  return { rank: task_id ?? 0, channel_id: channel_id ?? 0, first_day, last_day };
}

export async function storedLines<Value>(
  { db }: ReadContext,
  values: readonly Value[],
  filter: (batch: Value[]) => Filter,
): Promise<StoredLine[]> {
  const rows = await inBatches(values, (batch) =>
    db.selectFrom('sales_lines').selectAll().where(filter(batch)).execute(),
  );
  rows.sort((a, b) => a.id - b.id);
  const holders = await inBatches(
    rows.map(({ id }) => id),
    (ids) =>
      db
        .selectFrom('sales_line_holders')
        .select(['line_id', 'import_id', 'wording'])
        .where('line_id', 'in', ids)
        .execute(),
  );
  const imports = await inBatches(unique(holders.map(({ import_id }) => import_id)), (ids) =>
    db
      .selectFrom('imports')
      .select(['id', 'task_id', 'channel_id', 'first_day', 'last_day'])
      .where('id', 'in', ids)
      .execute(),
  );
  const witnesses = byId(imports.map((row) => ({ id: row.id, ...witnessOf(row) })));
  const holdersOf = groupBy(holders, ({ line_id }) => line_id);

  return rows.map((row) => {
    const { day, minute, sku, title, quantity, total, currency } = row;
    const [isZoned, isCancelled] = [row.is_zoned === 1, row.is_cancelled === 1];
    const wording = { day, minute, isZoned, sku, title, quantity, total, currency, isCancelled };
    const sightings = (holdersOf.get(row.id) ?? []).flatMap((holder) => {
      const by = witnesses.get(holder.import_id);
      const said = holder.wording === null ? wording : fromJson<Wording>(holder.wording);
      return by ? Object.assign(wordingOf(said), { by }) : [];
    });
    return { row, wording, sightings };
  });
}

/** Those of the lines that their sightings no longer bear out as they are stored. */
export async function revisionsOf(
  ctx: ReadContext,
  lines: readonly StoredLine[],
): Promise<Revision[]> {
  const isAsStored = ({ row, wording }: StoredLine, seen: Sighting): boolean =>
    seen.by.channel_id === row.channel_id && isSameWording(seen, wording);
  const disputed = lines.filter((line) => !line.sightings.every((seen) => isAsStored(line, seen)));
  const products = await productsBySku(
    ctx,
    disputed.flatMap(({ sightings }) => sightings.flatMap(({ sku }) => sku ?? [])),
  );

  return disputed.flatMap((line) => {
    const { sku_key, product_id } = line.row;
    // A line stays with its product when that gets another SKU.
    const productOf = (key: string): number | null =>
      key === sku_key ? product_id : (products.get(key)?.id ?? null);
    const agreed = consensusOf(line.sightings, (key) => productOf(key) !== null);
    if (isAsStored(line, agreed)) return [];
    return { line, agreed, productId: productOf(skuKey(agreed.sku ?? '')) };
  });
}

export async function revise({ db }: WriteContext, revisions: readonly Revision[]): Promise<void> {
  for (const { line, agreed, productId } of revisions) {
    await db
      .updateTable('sales_line_holders')
      .set({ wording: JSON.stringify(line.wording) })
      .where('line_id', '=', line.row.id)
      .where('wording', 'is', null)
      .execute();
    await db
      .updateTable('sales_lines')
      .set({ ...columnsOf(agreed), channel_id: agreed.by.channel_id, product_id: productId })
      .where('id', '=', line.row.id)
      .execute();
  }
}
