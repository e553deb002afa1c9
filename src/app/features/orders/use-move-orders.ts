import { reopensWithoutAddress } from '../../../domain/orders/moves.ts';
import { parcelOf } from '../../../domain/orders/parcel.ts';
import { nextStatuses, ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { NewChange } from '../../../offline/outbox.ts';
import { useQueue } from '../../data/use-queue.ts';
import { countOf } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';

export function orderLabel(order: Order): string {
  return `Order ${order.number}`;
}

function move(order: Order, from: OrderStatus, to: OrderStatus): NewChange {
  return {
    label: orderLabel(order),
    command: {
      name: 'order.setStatus',
      args: {
        orderId: order.id,
        from,
        to,
        revision: order.revision,
        ...(to === OrderStatus.Shipped && { parcel: parcelOf(order) }),
      },
    },
  };
}

/**
 * Queues a status for those of the orders that may go there, and offers Undo if they may come back.
 * Gives false if nothing was queued.
 */
export function useMoveOrders(): (orders: readonly Order[], to: OrderStatus) => Promise<boolean> {
  const queue = useQueue();

  return async (chosen, to) => {
    const orders = chosen.filter((order) => nextStatuses(order.status).includes(to));
    const [first] = orders;
    if (!first || !(await queue(...orders.map((order) => move(order, order.status, to)))))
      return false;

    const held = orders.filter((order) => reopensWithoutAddress(order, to));
    if (held.length > 0) {
      const which =
        orders.length === 1 ? orderLabel(first) : `${held.length} of ${orders.length} orders`;
      showToast(`${which} went to Check, because the address has been erased.`);
      return true;
    }

    const reversible = orders.every((order) => nextStatuses(to).includes(order.status));
    const undo = {
      label: 'Undo',
      run: () => void queue(...orders.map((order) => move(order, to, order.status))),
    };
    const subject = orders.length === 1 ? orderLabel(first) : countOf(orders.length, 'order');
    showToast(`${subject} marked ${ORDER_STATUS_NAMES[to]}.`, reversible ? undo : undefined);
    return true;
  };
}
