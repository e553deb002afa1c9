import { byId } from '../../../domain/collections.ts';
import { returnable, unshipped } from '../../../domain/orders/line-units.ts';
import { afterLeaving } from '../../../domain/orders/parcel.ts';
import {
  isDispatched,
  isOpen,
  OrderStatus,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { ParsedArgs } from '../../../domain/wire/mutations.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { lineRows, orderRow, type LineRow, type OrderRow } from './queries.ts';
import { keepAsPartShipment, recordEvent, transition } from './transition.ts';
import { putBackAsNeverShipped } from './unship.ts';

export interface LineQuantity {
  line_id: number;
  quantity: number;
  /** How many the caller saw as shipped, or as returned. It keeps a repeated call from counting twice. */
  before?: number;
}

export interface LineReturn extends LineQuantity {
  /** Back on the shelf, as opposed to scrapped. */
  restock: boolean;
}

/** Ships some units now. The order becomes Shipped with its last unit. */
export async function shipLines(
  ctx: WriteContext,
  orderId: number,
  parts: readonly LineQuantity[],
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const order = await orderRow(ctx, orderId);
  if (!SHIPPABLE_STATUSES.includes(order.status)) {
    throw new Refusal('move_not_allowed', 'Only an order that is Ready or Packed can ship.');
  }
  const lines = await changeLines(ctx, order, parts, {
    deed: () => 'Shipped',
    done: 'shipped',
    available: unshipped,
    verb: 'left to ship',
    change: (line, { quantity }) => ({ shipped: line.shipped + quantity }),
  });
  const complete = lines.every((line) => unshipped(line) === 0);
  // The last parcel is what going back to Ready takes back.
  if (!complete) await keepAsPartShipment(ctx, orderId);
  await transition(ctx, order, {
    to: complete ? OrderStatus.Shipped : OrderStatus.Ready,
    // A box that is being packed elsewhere holds the units that have just left.
    changes: { revision: order.revision + 1 },
  });
}

/** Takes back units of an open order that were recorded as shipped and never left. */
export async function unshipLines(
  ctx: WriteContext,
  orderId: number,
  parts: readonly LineQuantity[],
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  let order = await orderRow(ctx, orderId);
  if (!isOpen(order.status)) {
    throw new Refusal(
      'move_not_allowed',
      'A part shipment can be undone only on an open order. Mark a shipped one Ready first.',
    );
  }
  await requireNoNewPack(ctx, orderId, parts, 'Record a return without restocking');
  // A box that has been packed since, or is being packed, lacks these units.
  order = await transition(ctx, order, {
    to: order.status === OrderStatus.Packed ? OrderStatus.Ready : order.status,
    changes: { revision: order.revision + 1 },
  });
  await changeLines(ctx, order, parts, {
    deed: () => 'Undid the shipment of',
    done: 'shipped',
    available: returnable,
    verb: 'shipped and not returned',
    moveStock: (line, { quantity }) => putBackAsNeverShipped(ctx, order, line, quantity),
    change: (line, { quantity }) => ({
      shipped: line.shipped - quantity,
      shipped_in_part: Math.min(line.shipped_in_part, line.shipped - quantity),
    }),
  });
}

/** "It already left": the parcel is gone although Shipped was refused, so its stock must go too. */
export async function confirmOrderLeft(
  ctx: WriteContext,
  { orderId, parcel }: ParsedArgs<'order.confirmLeft'>,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const order = await orderRow(ctx, orderId);
  if (order.shipped_at !== null) return;
  const { status, lines } = afterLeaving(
    { ...order, lines: await lineRows(ctx, [orderId]) },
    parcel,
  );
  // A channel may have lowered a line's quantity since, but nothing here can vouch for that.
  if (
    parcel?.some(
      ({ line_id, shipped }) => shipped > (lines.find(({ id }) => id === line_id)?.quantity ?? 0),
    )
  )
    requirePermission(ctx, 'QuantityEdit');
  for (const line of lines) {
    // What a cancelled order's parcel did not hold is never sent.
    const cancelled = line.cancelled + (status === OrderStatus.Cancelled ? unshipped(line) : 0);
    const update = ctx.db.updateTable('order_lines').set({ shipped: line.shipped, cancelled });
    await update.where('id', '=', line.id).execute();
  }
  if (!isOpen(status)) {
    await transition(ctx, order, { to: status, left: true });
    return;
  }

  await keepAsPartShipment(ctx, orderId);
  await recordEvent(ctx, order, 'Shipped a parcel without the items that were added later');
  await transition(ctx, order, { to: status, changes: { revision: order.revision + 1 } });
}

/** Takes back shipped units, never more than left. */
export async function returnLines(
  ctx: WriteContext,
  orderId: number,
  returns: readonly LineReturn[],
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  requirePermission(ctx, 'QuantityEdit');
  const order = await orderRow(ctx, orderId);
  const restocked = returns.filter(({ restock }) => restock);
  await requireNoNewPack(ctx, orderId, restocked, 'Take it back without restocking');
  const lines = await changeLines(ctx, order, returns, {
    deed: ({ restock }) => (restock ? 'Took back and restocked' : 'Took back and scrapped'),
    done: 'returned',
    available: returnable,
    verb: 'shipped and not yet returned',
    change: (line, { quantity, restock }) => ({
      returned: line.returned + quantity,
      restocked: line.restocked + (restock ? quantity : 0),
    }),
  });
  const complete = lines.every((line) => line.returned === line.shipped);
  const returned = complete ? OrderStatus.Returned : OrderStatus.PartiallyReturned;
  await transition(ctx, order, { to: isDispatched(order.status) ? returned : order.status });
}

/** What was sold as a product may have become a pack since, which can hold no stock. */
async function requireNoNewPack(
  ctx: WriteContext,
  orderId: number,
  comingBack: readonly LineQuantity[],
  instead: string,
): Promise<void> {
  const packs = await ctx.db
    .selectFrom('allocations')
    .innerJoin('products', 'products.id', 'product_id')
    .select(['order_line_id', 'sku'])
    .where('order_id', '=', orderId)
    .where('is_pack', '=', 1)
    .execute();
  const pack = packs.find(({ order_line_id }) =>
    comingBack.some(({ line_id }) => line_id === order_line_id),
  );
  if (!pack) return;
  const advice = `${instead}, and adjust its components' stock.`;
  throw new Refusal('pack_has_no_stock', `${pack.sku} has become a pack since. ${advice}`);
}

interface LineRule<Part> {
  /** How the timeline begins its entry. */
  deed: (part: Part) => string;
  /** The figure that `before` is about. */
  done: 'shipped' | 'returned';
  available: (line: LineRow) => number;
  verb: string;
  /** For stock that does not move with the order's next transition. */
  moveStock?: (line: LineRow, part: Part) => Promise<void>;
  change: (line: LineRow, part: Part) => Partial<LineRow>;
}

/** Applies a rule to each named line, and returns all the order's lines as they then stand. */
async function changeLines<Part extends LineQuantity>(
  ctx: WriteContext,
  order: OrderRow,
  parts: readonly Part[],
  rule: LineRule<Part>,
): Promise<LineRow[]> {
  const lines = byId(await lineRows(ctx, [order.id]));
  for (const { line_id, before } of parts) {
    const line = lines.get(line_id);
    if (!line || before === undefined || before === line[rule.done]) continue;
    throw new Refusal(
      'order_changed',
      `The order already shows ${line[rule.done]} × ${line.title} as ${rule.done}, so nothing more was recorded. Look at it again.`,
    );
  }
  for (const [index, part] of parts.entries()) {
    const line = lines.get(part.line_id);
    if (!line) throw invalidField(`lines.${index}.line_id`, 'The order has no such line.');
    if (part.quantity > rule.available(line)) {
      throw invalidField(
        `lines.${index}.quantity`,
        `The line has ${rule.available(line)} ${rule.verb}.`,
      );
    }
    await rule.moveStock?.(line, part);
    const changes = rule.change(line, part);
    await ctx.db.updateTable('order_lines').set(changes).where('id', '=', line.id).execute();
    lines.set(line.id, { ...line, ...changes });
    await recordEvent(ctx, order, `${rule.deed(part)} ${part.quantity} × ${line.title}`);
  }
  return [...lines.values()];
}
