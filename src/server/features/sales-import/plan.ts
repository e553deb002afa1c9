import type { Insertable } from 'kysely';
import type { RowProblem } from '../../../domain/files/cells.ts';
import { orderKeyOf } from '../../../domain/files/sales/order-key.ts';
import type { SalesEntry } from '../../../domain/files/sales/read.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { SalesPreview } from '../../../domain/wire/import.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row, Tables } from '../../db/tables.ts';
import { productsBySku } from '../products/queries.ts';
import { orderFinder } from './links.ts';

type NewLine = Required<Omit<Insertable<Tables['sales_lines']>, 'id'>>;

export interface SalesPlan {
  lines: NewLine[];
  /** Those of them that are not stored yet, and the ids of the others. */
  fresh: NewLine[];
  storedIds: number[];
  /** Stored lines without a SKU, for which this file has one. */
  named: { id: number; line: NewLine }[];
  counts: SalesPreview['counts'];
  problems: RowProblem[];
}

/** What importing these entries, whose identities are hashed, would do now. */
export async function planSales(
  ctx: ReadContext,
  channelId: number,
  entries: readonly SalesEntry[],
): Promise<SalesPlan> {
  const sales = entries.filter((entry) => 'identity' in entry);
  const products = await productsBySku(
    ctx,
    sales.flatMap(({ sku }) => sku ?? []),
  );
  const orderOf = await orderFinder(
    ctx,
    sales.flatMap(({ order }) => (order === null ? [] : orderKeyOf(order))),
  );

  // Without an order number, two channels may well have sold the same thing on the same day.
  const fingerprintOf = (order: string | null, identity: string): string =>
    order === null ? `${channelId}:${identity}` : identity;

  const lines = sales.map(
    ({ day, order, sku, title, quantity, total, currency, identity }): NewLine => {
      const sku_key = sku && skuKey(sku);
      const sale = { day: day ?? '', quantity, order_key: order && orderKeyOf(order) };
      return {
        account_id: ctx.accountId,
        channel_id: channelId,
        product_id: products.get(sku_key ?? '')?.id ?? null,
        order_id: orderOf(sale),
        fingerprint: fingerprintOf(order, identity),
        ...sale,
        ...{ total, currency, sku, sku_key, title },
      };
    },
  );

  const otherwise = sales.map(({ order, identityByTitle }) =>
    identityByTitle ? fingerprintOf(order, identityByTitle) : '',
  );
  const stored = await storedLines(ctx, [...lines.map((line) => line.fingerprint), ...otherwise]);
  const fresh: NewLine[] = [];
  const storedIds: number[] = [];
  const named: SalesPlan['named'] = [];
  lines.forEach((line, index) => {
    const same = stored.get(line.fingerprint);
    const namesake = stored.get(otherwise[index] ?? '');
    const isSameItem = [null, line.sku_key].includes(namesake?.sku_key ?? null);
    const known = same ?? (isSameItem ? namesake : undefined);
    if (!known) return void fresh.push(line);
    storedIds.push(known.id);
    if (known.sku_key === null && line.sku_key !== null) named.push({ id: known.id, line });
  });
  const ordered = fresh.filter(({ order_id }) => order_id !== null).length;

  return {
    lines,
    fresh,
    storedIds,
    named,
    counts: {
      created: fresh.length - ordered,
      repeated: storedIds.length,
      ordered,
      refused: entries.length - sales.length,
    },
    problems: entries.flatMap((entry) => {
      const message = 'identity' in entry ? entry.warning : entry.message;
      return message ? { row: entry.row, message } : [];
    }),
  };
}

async function storedLines(
  { db, accountId }: ReadContext,
  fingerprints: readonly string[],
): Promise<Map<string, Pick<Row<'sales_lines'>, 'id' | 'sku_key'>>> {
  const rows = await inBatches(fingerprints.filter(Boolean), (batch) =>
    db
      .selectFrom('sales_lines')
      .select(['id', 'fingerprint', 'sku_key'])
      .where('account_id', '=', accountId)
      .where('fingerprint', 'in', batch)
      .execute(),
  );
  return new Map(rows.map((row) => [row.fingerprint, row]));
}
