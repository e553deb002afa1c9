import type { Order, OrderLine } from '../wire/order.ts';
import { unshipped } from './line-units.ts';
import { isOpen, OrderStatus } from './status.ts';

/** How many units of each line will have shipped once a parcel has left, earlier parcels included. */
export type Parcel = { line_id: number; shipped: number }[];

type Line = Pick<OrderLine, 'id' | 'quantity' | 'cancelled' | 'shipped'>;

/** The parcel that completes the order as it stands. */
export function parcelOf({ lines }: Order): Parcel {
  return lines.map((line) => ({ line_id: line.id, shipped: line.shipped + unshipped(line) }));
}

/**
 * An order after a parcel has left although the server had refused Shipped. What was added to the
 * order meanwhile keeps it open. A parcel of unknown contents holds all that was left to ship.
 */
export function afterLeaving<Own extends Line>(
  order: { status: OrderStatus; lines: Own[] },
  parcel: Parcel | undefined,
): { status: OrderStatus; lines: Own[] } {
  const lines = order.lines.map((line) => {
    const sent = parcel
      ? (parcel.find(({ line_id }) => line_id === line.id)?.shipped ?? 0)
      : line.shipped + unshipped(line);
    return { ...line, shipped: Math.max(line.shipped, sent) };
  });
  if (order.status === OrderStatus.Cancelled) return { status: order.status, lines };
  if (!isOpen(order.status) || lines.every((line) => unshipped(line) === 0))
    return { status: OrderStatus.Shipped, lines };
  return { status: order.status === OrderStatus.Packed ? OrderStatus.Ready : order.status, lines };
}
