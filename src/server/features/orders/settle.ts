import { groupBy } from '../../../domain/collections.ts';
import { ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import {
  changeBetween,
  movingIn,
  NO_POSITION,
  positionOf,
  type Position,
} from '../../../domain/stock/line-position.ts';
import { flatten } from '../../../domain/stock/packs.ts';
import type { Instant } from '../../../domain/time.ts';
import type { WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { isVirtual, productRows } from '../products/queries.ts';
import { postMovements, type Movement } from '../stock/ledger.ts';
import { loadRecipes } from '../stock/packs.ts';
import { lineRows, type LineRow, type OrderRow } from './queries.ts';

/** An allocation as stored, or one about to be, which has no id yet. */
type Allocation = Position &
  Pick<Row<'allocations'>, 'order_line_id' | 'product_id' | 'per_unit'> & { id?: number };

/**
 * Makes the ledger agree with an order as it now stands, posting only the difference. Every change
 * to an order ends here, so stock moves once however often the order is seen or its status flips.
 */
export async function settleStock(
  ctx: WriteContext,
  order: OrderRow,
  at: Instant = ctx.at,
): Promise<void> {
  const lines = await lineRows(ctx, [order.id]);
  const stored = await ctx.db
    .selectFrom('allocations')
    .selectAll()
    .where('order_id', '=', order.id)
    .execute();
  const movesStock = (line: LineRow): boolean =>
    order.fulfilled_by === 'seller' && line.is_virtual === 0;

  const allocated = new Set(stored.map((allocation) => allocation.order_line_id));
  const unallocated = lines.filter((line) => movesStock(line) && !allocated.has(line.id));
  const { fresh, movements } = await allocate(ctx, order, unallocated);
  const allocations = groupBy<Allocation, number>(
    [...stored, ...fresh],
    (each) => each.order_line_id,
  );

  const reason = `Order ${order.number}: ${ORDER_STATUS_NAMES[order.status]}`;
  for (const line of lines) {
    for (const allocation of allocations.get(line.id) ?? []) {
      const position = movesStock(line) ? nextPosition(order, line, allocation) : NO_POSITION;
      await saveAllocation(ctx, order, allocation, position);
      const change = changeBetween(allocation, position);
      movements.push({
        productId: allocation.product_id,
        kind: 'order',
        change,
        reason,
        orderId: order.id,
        at,
      });
    }
  }
  await postMovements(ctx, movements);
}

/** Gives back what an unshipped line has reserved, so that it can draw on another product. */
export async function releaseLine(
  ctx: WriteContext,
  order: OrderRow,
  lineId: number,
): Promise<void> {
  const released = await ctx.db
    .deleteFrom('allocations')
    .where('order_id', '=', order.id)
    .where('order_line_id', '=', lineId)
    .returningAll()
    .execute();
  await postMovements(
    ctx,
    released.map((allocation) => ({
      productId: allocation.product_id,
      kind: 'order',
      change: changeBetween(allocation, NO_POSITION),
      reason: `Order ${order.number}: its line was for another product`,
      orderId: order.id,
    })),
  );
}

/** A packed box that is put on hold stays a packed box until somebody releases or cancels it. */
function nextPosition(order: OrderRow, line: LineRow, allocation: Allocation): Position {
  const position = positionOf(order.status, line, allocation.per_unit);
  if (order.status !== OrderStatus.Check) return position;
  return { ...position, packed: Math.min(allocation.packed, position.reserved) };
}

/** Fixes which stocked products each line draws on, with packs as they are composed at this moment. */
async function allocate(
  ctx: WriteContext,
  order: OrderRow,
  lines: LineRow[],
): Promise<{ fresh: Allocation[]; movements: Movement[] }> {
  const recipes = await loadRecipes(
    ctx,
    lines.flatMap((line) => line.product_id ?? []),
  );
  const draws = lines.flatMap((line) =>
    line.product_id === null
      ? []
      : [...flatten(line.product_id, recipes)].map(([id, perUnit]) => ({ line, id, perUnit })),
  );
  const products = await productRows(
    ctx,
    draws.map(({ id }) => id),
  );
  const dates = {
    placedAt: order.created_at,
    shippedAt: order.shipped_at,
    closedAt: order.closed_at,
    takenByChannel: order.channel_status !== null && order.stock_untaken === 0,
  };

  const fresh: Allocation[] = [];
  const movements: Movement[] = [];
  for (const { line, id, perUnit } of draws) {
    const product = products.get(id);
    if (!product || (id !== line.product_id && isVirtual(product))) continue;
    const opening = { at: product.created_at, source: product.opening_source };
    const { alreadyShipped, heldBack } = movingIn(opening, dates, {
      ...line,
      shippedInPart: line.shipped_in_part,
    });

    fresh.push({
      ...NO_POSITION,
      shipped: alreadyShipped * perUnit,
      order_line_id: line.id,
      product_id: id,
      per_unit: perUnit,
    });
    movements.push({
      productId: id,
      kind: 'moving_in',
      change: { onHand: heldBack * perUnit },
      reason: `Order ${order.number} was already taken off the opening balance`,
      orderId: order.id,
      at: opening.at,
    });
  }
  return { fresh, movements };
}

async function saveAllocation(
  ctx: WriteContext,
  order: OrderRow,
  allocation: Allocation,
  position: Position,
): Promise<void> {
  if (allocation.id === undefined) {
    const values = { ...allocation, ...position, account_id: ctx.accountId, order_id: order.id };
    await ctx.db.insertInto('allocations').values(values).execute();
  } else if (
    (Object.keys(position) as (keyof Position)[]).some((key) => position[key] !== allocation[key])
  ) {
    const changes = { ...position, ...(position.reserved === 0 && { short: 0 as const }) };
    await ctx.db.updateTable('allocations').set(changes).where('id', '=', allocation.id).execute();
  }
}
