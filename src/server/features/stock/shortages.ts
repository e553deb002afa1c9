import { unique } from '../../../domain/collections.ts';
import { shortfalls } from '../../../domain/stock/channel-quantity.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { flag, inBatches } from '../../db/columns.ts';

/** Marks the orders that a product's stock does not reach. Packed boxes come first, then the oldest. */
export async function markShortOrders(ctx: WriteContext, productId: number): Promise<void> {
  const { on_hand } = await ctx.db
    .selectFrom('products')
    .select('on_hand')
    .where('id', '=', productId)
    .executeTakeFirstOrThrow();
  const open = await ctx.db
    .selectFrom('allocations')
    .innerJoin('orders', 'orders.id', 'allocations.order_id')
    .select(['allocations.id', 'order_id', 'reserved', 'packed', 'short'])
    .where('product_id', '=', productId)
    .where('reserved', '>', 0)
    .orderBy('orders.created_at')
    .orderBy('allocations.id')
    .execute();

  const claims = open.toSorted((a, b) => Math.sign(b.packed) - Math.sign(a.packed));
  const missing = shortfalls(
    on_hand,
    claims.map((claim) => claim.reserved),
  );
  const changed = claims.filter((claim, index) => flag(missing[index] !== 0) !== claim.short);

  for (const { id, short } of changed) {
    await ctx.db
      .updateTable('allocations')
      .set({ short: flag(short === 0) })
      .where('id', '=', id)
      .execute();
  }
  await inBatches(unique(changed.map((claim) => claim.order_id)), (ids) =>
    ctx.db.updateTable('orders').set(stamp(ctx)).where('id', 'in', ids).execute(),
  );
}
