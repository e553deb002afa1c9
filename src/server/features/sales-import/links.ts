import { groupBy, unique } from '../../../domain/collections.ts';
import { isUnmistakable, orderKeyOf } from '../../../domain/files/sales/order-key.ts';
import { DAY_MS } from '../../../domain/time.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

// Ties imported sales to products and orders, whichever of the two came first.

type KnownOrder = Pick<Row<'orders'>, 'id' | 'external_id' | 'number' | 'created_at'>;
type Sale = Pick<Row<'sales_lines'>, 'order_key' | 'day' | 'quantity'>;

const DAYS_APART = { sale: 2, return: 120 };

/** A short number needs the dates to agree as well. */
function isOf(order: KnownOrder, { order_key, day, quantity }: Sale): boolean {
  if (![order.external_id, order.number].some((name) => orderKeyOf(name) === order_key))
    return false;
  if (isUnmistakable(order_key ?? '')) return true;
  const daysLater = (Date.parse(day) - Date.parse(order.created_at.slice(0, 10))) / DAY_MS;
  return (
    daysLater > -DAYS_APART.sale && daysLater < (quantity < 0 ? DAYS_APART.return : DAYS_APART.sale)
  );
}

/** Gives the id of the order that already holds one of these sales. */
export async function orderFinder(
  ctx: ReadContext,
  keys: readonly string[],
): Promise<(sale: Sale) => number | null> {
  const names = unique(keys).flatMap((key) => [key, `#${key}`]);
  const named = (column: 'external_id' | 'number'): Promise<[string, KnownOrder][]> =>
    inBatches(names, async (batch) => {
      const rows = await ctx.db
        .selectFrom('orders')
        .select(['id', 'external_id', 'number', 'created_at'])
        .where(column, 'in', batch)
        .where('account_id', '=', ctx.accountId)
        .execute();
      return rows.map((order): [string, KnownOrder] => [orderKeyOf(order[column]), order]);
    });
  const found = groupBy(
    [...(await named('external_id')), ...(await named('number'))],
    ([key]) => key,
  );
  return (sale) =>
    found.get(sale.order_key ?? '')?.find(([, order]) => isOf(order, sale))?.[1].id ?? null;
}

/** A new order takes the place of its own lines in the history, so that they are not counted twice. */
export async function supersedeHistory(ctx: WriteContext, order: KnownOrder): Promise<void> {
  const lines = await ctx.db
    .selectFrom('sales_lines')
    .select(['id', 'order_id', 'order_key', 'day', 'quantity'])
    .where('account_id', '=', ctx.accountId)
    .where('order_key', 'in', [order.external_id, order.number].map(orderKeyOf))
    .execute();
  const ids = lines
    .filter((line) => line.order_id === null && isOf(order, line))
    .map(({ id }) => id);
  await inBatches(ids, (batch) =>
    ctx.db
      .updateTable('sales_lines')
      .set({ order_id: order.id })
      .where('id', 'in', batch)
      .execute(),
  );
}

/** Gives these products the imported sales that have been waiting under their SKUs. */
export async function linkHistory(
  ctx: WriteContext,
  products: readonly { id: number; sku_key: string }[],
): Promise<void> {
  const waiting = ctx.db
    .selectFrom('sales_lines')
    .select('sku_key')
    .where('account_id', '=', ctx.accountId)
    .where('product_id', 'is', null);
  if (products.length === 0 || !(await waiting.limit(1).executeTakeFirst())) return;

  const ids = new Map(products.map(({ id, sku_key }) => [sku_key, id]));
  const found = await inBatches([...ids.keys()], (keys) =>
    waiting.distinct().where('sku_key', 'in', keys).execute(),
  );
  for (const { sku_key } of found) {
    await ctx.db
      .updateTable('sales_lines')
      .set({ product_id: ids.get(sku_key ?? '') })
      .where('account_id', '=', ctx.accountId)
      .where('product_id', 'is', null)
      .where('sku_key', '=', sku_key)
      .execute();
  }
}

/** The sales of a product that is being deleted stay, and wait for its SKU again. */
export async function unlinkHistory(ctx: WriteContext, productId: number): Promise<void> {
  await ctx.db
    .updateTable('sales_lines')
    .set({ product_id: null })
    .where('product_id', '=', productId)
    .execute();
}
