import type { Order, OrderLine } from '../wire/order.ts';
import { isOpen, OPEN_STATUSES, OrderStatus } from './status.ts';

export const EXCEPTION_KINDS = [
  'cancel_requested',
  'unpack',
  'short',
  'unlinked',
  'not_told',
] as const;
export type ExceptionKind = (typeof EXCEPTION_KINDS)[number];

/** The statuses in which an order can have an exception. */
export const EXCEPTION_STATUSES: readonly OrderStatus[] = [
  ...OPEN_STATUSES,
  OrderStatus.Cancelled,
  OrderStatus.Shipped,
];

export function isShipmentRefused({
  status,
  confirmation,
}: Pick<Order, 'status' | 'confirmation'>): boolean {
  return status === OrderStatus.Shipped && confirmation === 'failed';
}

export function isUnlinked(line: OrderLine): boolean {
  return line.product_id === null && !line.virtual && line.cancelled < line.quantity;
}

const TESTS: Record<ExceptionKind, (order: Order) => boolean> = {
  cancel_requested: (order) => isOpen(order.status) && order.hold === 'cancel_requested',
  unpack: (order) => order.unpack_due,
  short: (order) => isOpen(order.status) && order.short,
  unlinked: (order) => isOpen(order.status) && order.lines.some(isUnlinked),
  not_told: isShipmentRefused,
};

/** What is wrong with an order that only a person can put right. */
export function exceptionsOf(order: Order): ExceptionKind[] {
  return EXCEPTION_KINDS.filter((kind) => TESTS[kind](order));
}
