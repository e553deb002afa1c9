import type { OrderLine } from '../wire/order.ts';

export function unshipped(line: Pick<OrderLine, 'quantity' | 'cancelled' | 'shipped'>): number {
  return Math.max(0, line.quantity - line.cancelled - line.shipped);
}

export function returnable(line: Pick<OrderLine, 'shipped' | 'returned'>): number {
  return line.shipped - line.returned;
}
