import type { Insertable } from 'kysely';
import type { RowProblem } from '../../../domain/files/cells.ts';
import { orderKeyOf } from '../../../domain/files/sales/order-key.ts';
import type { SalesEntry } from '../../../domain/files/sales/read.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { SalesPreview } from '../../../domain/wire/import.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import { productsBySku } from '../products/queries.ts';
import { orderFinder } from './links.ts';

type NewLine = Required<Omit<Insertable<Tables['sales_lines']>, 'id'>>;

export interface SalesPlan {
  lines: NewLine[];
  /** Those of them that are not stored yet, and the ids of the others. */
  fresh: NewLine[];
  storedIds: number[];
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

  const lines = sales.map(
    ({ day, order, sku, title, quantity, total, currency, identity }): NewLine => {
      const sku_key = sku && skuKey(sku);
      const sale = { day: day ?? '', quantity, order_key: order && orderKeyOf(order) };
      return {
        account_id: ctx.accountId,
        channel_id: channelId,
        product_id: products.get(sku_key ?? '')?.id ?? null,
        order_id: orderOf(sale),
        // Without an order number, two channels may well have sold the same thing on the same day.
        fingerprint: order === null ? `${channelId}:${identity}` : identity,
        ...sale,
        ...{ total, currency, sku, sku_key, title },
      };
    },
  );

  const stored = await inBatches(lines, (batch) =>
    ctx.db
      .selectFrom('sales_lines')
      .select(['id', 'fingerprint'])
      .where('account_id', '=', ctx.accountId)
      .where(
        'fingerprint',
        'in',
        batch.map(({ fingerprint }) => fingerprint),
      )
      .execute(),
  );
  const known = new Set(stored.map(({ fingerprint }) => fingerprint));
  const fresh = lines.filter(({ fingerprint }) => !known.has(fingerprint));
  const ordered = fresh.filter(({ order_id }) => order_id !== null).length;

  return {
    lines,
    fresh,
    storedIds: stored.map(({ id }) => id),
    counts: {
      created: fresh.length - ordered,
      repeated: stored.length,
      ordered,
      refused: entries.length - sales.length,
    },
    problems: entries.flatMap((entry) => {
      const message = 'identity' in entry ? entry.warning : entry.message;
      return message ? { row: entry.row, message } : [];
    }),
  };
}
