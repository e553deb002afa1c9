import type { HoldReason } from '../../../domain/orders/channel-report.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { formatDateTime } from '../../format.ts';

const HOLDS: Record<HoldReason, string> = {
  cancel_requested: 'The buyer asked to cancel',
  changed_after_packing: 'Its items or address changed after it was packed',
  missing_address: 'There is no shipping address',
  flagged: 'The buyer has a Danger flag',
};

/** Why a pending order is not ready. Without a time zone it names no date. */
export function waitingReason(order: Order, timeZone?: string): string {
  const { hold, status, unpaid, detail } = order;
  if (hold === 'missing_address' && detail.erased)
    return "Its address was erased with the buyer's data";
  if (hold === 'missing_address' && order.hashes.some(({ type }) => type === 'address'))
    return 'It had no address, and has one now';
  const early = detail.shipAfter !== null && detail.shipAfter > order.updated_at;
  // Releasing a held order also skips any other wait, so that must be said too.
  if (hold !== null && unpaid) return `${HOLDS[hold]}, and it has not been paid`;
  if (hold !== null) return early ? `${HOLDS[hold]}, and it is not due to ship yet` : HOLDS[hold];
  if (status === OrderStatus.Unknown) return "The channel's status was not recognised";
  if (unpaid) return 'It has not been paid yet';

  const [before, last] = [order.history.at(-2), order.history.at(-1)];
  if (status === OrderStatus.Check)
    return before?.status === OrderStatus.Waiting
      ? 'It has finished waiting, and is to be checked'
      : 'The channel has put it on hold';
  if (early && detail.shipAfter !== null)
    return `It is not due to ship ${timeZone ? `until ${formatDateTime(detail.shipAfter, timeZone)}` : 'yet'}`;
  return `Set aside by ${last?.author ?? 'somebody'}`;
}
