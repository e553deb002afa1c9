import type { Order, OrderLine } from '../wire/order.ts';
import { isOpen } from './status.ts';

export const EXCEPTION_KINDS = ['cancel_requested', 'unpack', 'short', 'unlinked'] as const;
export type ExceptionKind = (typeof EXCEPTION_KINDS)[number];

export function isUnlinked(line: OrderLine): boolean {
  return line.product_id === null && !line.virtual && line.cancelled < line.quantity;
}

const TESTS: Record<ExceptionKind, (order: Order) => boolean> = {
  cancel_requested: (order) => isOpen(order.status) && order.hold === 'cancel_requested',
  unpack: (order) => order.unpack_due,
  short: (order) => isOpen(order.status) && order.short,
  unlinked: (order) => isOpen(order.status) && order.lines.some(isUnlinked),
};

/** What is wrong with an order that only a person can put right. */
export function exceptionsOf(order: Order): ExceptionKind[] {
  return EXCEPTION_KINDS.filter((kind) => TESTS[kind](order));
}
