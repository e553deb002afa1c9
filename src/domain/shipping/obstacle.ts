import { ORDER_STATUS_NAMES, SHIPPABLE_STATUSES } from '../orders/status.ts';
import type { Order } from '../wire/order.ts';

interface Candidate extends Pick<Order, 'status'> {
  detail: Pick<Order['detail'], 'fulfilledBy' | 'pickUp'>;
}

/** Why an order can get no label now, if it cannot. */
export function labelObstacle({ status, detail }: Candidate): string | undefined {
  if (!SHIPPABLE_STATUSES.includes(status))
    return `This order's status is ${ORDER_STATUS_NAMES[status]}. Only a Ready or Packed order gets a label.`;
  if (detail.fulfilledBy === 'marketplace') return 'The marketplace ships this order itself.';
  return detail.pickUp ? 'The buyer picks this order up, so it needs no label.' : undefined;
}
