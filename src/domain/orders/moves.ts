import type { RefusalCode } from '../refusal.ts';
import type { Order } from '../wire/order.ts';
import { isOpen, nextStatuses, ORDER_STATUS_NAMES, OrderStatus } from './status.ts';

export interface Move {
  from: OrderStatus;
  to: OrderStatus;
  /** The revision of the lines and address that the person was looking at. */
  revision?: number;
}

export type Verdict =
  | { kind: 'move' }
  | { kind: 'already-there' }
  | { kind: 'refused'; code: RefusalCode; message: string };

/** Decides a person's status change. The server and a device's overlay both ask this. */
export function judgeMove(order: { status: OrderStatus; revision: number }, move: Move): Verdict {
  const current = ORDER_STATUS_NAMES[order.status];
  const target = ORDER_STATUS_NAMES[move.to];

  if (order.status === move.to) return { kind: 'already-there' };
  if (order.status !== move.from) {
    const message = `The order is now ${current}, so it was not marked ${target}.`;
    return { kind: 'refused', code: 'status_changed', message };
  }
  if (!nextStatuses(order.status).includes(move.to)) {
    const message = `An order that is ${current} cannot be marked ${target}.`;
    return { kind: 'refused', code: 'move_not_allowed', message };
  }
  const closesTheBox = move.to === OrderStatus.Packed || move.to === OrderStatus.Shipped;
  if (closesTheBox && move.revision !== undefined && move.revision !== order.revision) {
    const message = `The order's items or address changed, so it was not marked ${target}.`;
    return { kind: 'refused', code: 'order_changed', message };
  }
  return { kind: 'move' };
}

/** Whether this move would reopen an order whose address has been erased. It then goes to Check instead. */
export function reopensWithoutAddress(
  { status, detail }: { status: OrderStatus; detail: Pick<Order['detail'], 'erased' | 'pickUp'> },
  to: OrderStatus,
): boolean {
  return !isOpen(status) && isOpen(to) && detail.erased && !detail.pickUp;
}
