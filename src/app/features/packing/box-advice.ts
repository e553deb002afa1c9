import { OrderStatus, PENDING_STATUSES } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { waitingReason } from '../orders/waiting-reason.ts';

/** Why an order that is not Ready must be left alone. */
export function whyNotPackable(order: Order): string {
  const author = order.history.at(-1)?.author;
  const by = author === undefined ? '' : ` by ${author}`;
  if (PENDING_STATUSES.includes(order.status)) return `${waitingReason(order)}.`;
  if (order.status === OrderStatus.Cancelled) return `It was cancelled${by}.`;
  if (order.detail.fulfilledBy !== 'seller') return 'The marketplace ships it.';
  if (order.status === OrderStatus.Packed) return `It was already packed${by}.`;
  if (order.status === OrderStatus.Shipped) return `It was already shipped${by}.`;
  return order.status === OrderStatus.Virtual ? 'It has nothing to ship.' : 'It has already left.';
}

/**
 * Why a box was refused as Packed and what to do with it, going by the order as it is now. One that
 * still looks Ready tells nothing: the refusal may have arrived before the pull that explains it.
 */
export function adviceForBox(order: Order): string | undefined {
  const why = whyNotPackable(order);
  if (order.status === OrderStatus.Ready) return undefined;
  if (order.status === OrderStatus.Packed)
    return `${why} If that was another box, unpack yours and put the items back.`;
  if (PENDING_STATUSES.includes(order.status))
    return `${why} Set the box aside and buy no label, until the order is released or cancelled.`;
  if (order.status === OrderStatus.Cancelled)
    return `${why} Do not send the box: unpack it and put the items back.`;
  return `${why} If your box is still here, it is a second one: unpack it and put the items back.`;
}
