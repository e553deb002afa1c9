import type { Instant } from '../../../domain/time.ts';
import type { WriteContext } from '../../context.ts';
import type { LineRow, OrderRow } from './queries.ts';
import { settleStock } from './settle.ts';

/**
 * Puts units that never left back on hand, the last to be shipped first. Each movement is dated as
 * the shipment that it undoes, because a count since then has found those units on the shelf.
 */
export async function putBackAsNeverShipped(
  ctx: WriteContext,
  order: OrderRow,
  line: LineRow,
  quantity: number,
): Promise<void> {
  const shipments = await standingShipments(ctx, line);
  const remaining = line.shipped - quantity;
  for (let { shipped } = line; shipped > remaining;) {
    const { units, at } = shipments.pop() ?? { units: shipped, at: ctx.at };
    shipped = Math.max(remaining, shipped - Math.ceil(units));
    await ctx.db.updateTable('order_lines').set({ shipped }).where('id', '=', line.id).execute();
    await settleStock(ctx, order, at);
  }
}

interface Shipment {
  units: number;
  at: Instant;
}

/** When the line's units left, oldest first. A pack's components leave together, so one speaks for all. */
async function standingShipments({ db }: WriteContext, line: LineRow): Promise<Shipment[]> {
  const allocation = await db
    .selectFrom('allocations')
    .select(['product_id', 'per_unit'])
    .where('order_id', '=', line.order_id)
    .where('order_line_id', '=', line.id)
    .executeTakeFirst();
  if (!allocation) return [];
  const movements = await db
    .selectFrom('stock_movements')
    .select(['on_hand_delta', 'reserved_delta', 'at'])
    .where('product_id', '=', allocation.product_id)
    .where('order_id', '=', line.order_id)
    .where('kind', '=', 'order')
    .orderBy('id')
    .execute();

  const shipments: Shipment[] = [];
  for (const { on_hand_delta, reserved_delta, at } of movements) {
    if (on_hand_delta < 0) shipments.push({ units: -on_hand_delta, at });
    // A return comes back unreserved, and its shipment stands.
    else if (reserved_delta > 0) takeBack(shipments, on_hand_delta);
  }
  return shipments.map(({ units, at }) => ({ units: units / allocation.per_unit, at }));
}

function takeBack(shipments: Shipment[], units: number): void {
  const last = units > 0 ? shipments.pop() : undefined;
  if (!last) return;
  if (last.units > units) shipments.push({ ...last, units: last.units - units });
  else takeBack(shipments, units - last.units);
}
