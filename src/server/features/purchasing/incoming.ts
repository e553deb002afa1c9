import { groupBy, sumOf, unique } from '../../../domain/collections.ts';
import { outstanding } from '../../../domain/purchasing/delivery.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

interface HasProducts {
  products?: readonly { product_id: number }[];
}

/** Ends every change to an order: devices learn of it, and the products on these lines get their `incoming`. */
export async function orderChanged(
  ctx: WriteContext,
  orderId: number,
  lines: readonly HasProducts[],
): Promise<void> {
  await ctx.db.updateTable('purchase_orders').set(stamp(ctx)).where('id', '=', orderId).execute();
  await refreshIncoming(ctx, lines);
}

/** Works the figure out afresh from the open orders, so it cannot drift from them. */
export async function refreshIncoming(
  ctx: WriteContext,
  lines: readonly HasProducts[],
): Promise<void> {
  const productIds = unique(
    lines.flatMap(({ products = [] }) => products.map(({ product_id }) => product_id)),
  );
  const open = await inBatches(productIds, (ids) =>
    ctx.db
      .selectFrom('purchase_line_products as content')
      .innerJoin('purchase_lines as line', 'line.id', 'content.line_id')
      .innerJoin('purchase_orders', 'purchase_orders.id', 'line.purchase_order_id')
      .select(['product_id', 'content.quantity as perUnit', 'line.quantity', 'line.received'])
      .where('product_id', 'in', ids)
      .where('completed_on', 'is', null)
      .execute(),
  );
  const openByProduct = groupBy(open, (line) => line.product_id);

  for (const id of productIds) {
    const incoming = sumOf(openByProduct.get(id) ?? [], (line) => outstanding(line) * line.perUnit);
    await ctx.db
      .updateTable('products')
      .set({ incoming, ...stamp(ctx) })
      .where('id', '=', id)
      .where('incoming', '!=', incoming)
      .execute();
  }
}
