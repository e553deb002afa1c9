import { unshipped } from '../orders/line-units.ts';
import { isOpen, OrderStatus } from '../orders/status.ts';
import type { Instant } from '../time.ts';

/** Where the units of one order line stand, for one product. */
export interface Position {
  reserved: number;
  /** The part of `reserved` that is in a closed box, and so not on the shelf. */
  packed: number;
  shipped: number;
  restocked: number;
}

export interface LineUnits {
  quantity: number;
  cancelled: number;
  shipped: number;
  restocked: number;
}

export interface StockChange {
  onHand: number;
  reserved: number;
  packed: number;
}

export const NO_POSITION: Position = { reserved: 0, packed: 0, shipped: 0, restocked: 0 };

/** A position follows from the order's state alone, never from the path that led there. */
export function positionOf(status: OrderStatus, line: LineUnits, perUnit: number): Position {
  const reserved = isOpen(status) ? unshipped(line) * perUnit : 0;
  return {
    reserved,
    packed: status === OrderStatus.Packed ? reserved : 0,
    shipped: line.shipped * perUnit,
    restocked: line.restocked * perUnit,
  };
}

export function changeBetween(before: Position, after: Position): StockChange {
  return {
    onHand: before.shipped - after.shipped + (after.restocked - before.restocked),
    reserved: after.reserved - before.reserved,
    packed: after.packed - before.packed,
  };
}

export interface OpeningBalance {
  at: Instant;
  /** A figure from a channel or its export has the open orders already taken off. */
  source: 'shelf' | 'channel';
}

export interface OrderDates {
  placedAt: Instant;
  shippedAt: Instant | null;
  closedAt: Instant | null;
  /** Its channel has taken its units off the figures that it shows. */
  takenByChannel: boolean;
}

export interface MovingIn {
  /** Units that had left before the opening balance, and so must not leave again. */
  alreadyShipped: number;
  /** Units that were on the shelf but missing from the opening balance. */
  heldBack: number;
}

/** How much of a line a product's opening balance has already accounted for. */
export function movingIn(
  opening: OpeningBalance,
  order: OrderDates,
  line: LineUnits & { shippedInPart: number },
): MovingIn {
  if (order.placedAt >= opening.at) return { alreadyShipped: 0, heldBack: 0 };

  const shippedBefore = order.shippedAt !== null && order.shippedAt < opening.at;
  const alreadyShipped = shippedBefore ? line.shipped : line.shippedInPart;
  const openThen = order.closedAt === null || order.closedAt >= opening.at;
  const excluded = openThen && order.takenByChannel && opening.source === 'channel';
  const heldBack = excluded ? Math.max(0, line.quantity - line.cancelled - alreadyShipped) : 0;
  return { alreadyShipped, heldBack };
}
