import { groupBy } from '../collections.ts';
import { compareText } from '../text.ts';
import { addMs, DAY_MS, type Instant } from '../time.ts';
import type { Order } from '../wire/order.ts';
import { recipientHash } from './flags.ts';
import { isOpen } from './status.ts';

/** `soon` is within 24 hours. Only an order that has yet to ship can be either. */
export function urgencyOf({ status, detail }: Order, now: Instant): 'late' | 'soon' | undefined {
  if (detail.shipBy === null || !isOpen(status)) return undefined;
  if (detail.shipBy < now) return 'late';
  return detail.shipBy < addMs(now, DAY_MS) ? 'soon' : undefined;
}

/**
 * The order to work in: what is late or due soon by its deadline, then the rest oldest first.
 * Orders to one recipient stand together, at the place of the first of them.
 */
export function inWorkOrder(orders: readonly Order[], now: Instant): Order[] {
  const ranked = orders.map((order) => ({
    order,
    rank: urgencyOf(order, now) ? `0${order.detail.shipBy ?? ''}` : `1${order.created_at}`,
  }));
  ranked.sort((a, b) => compareText(a.rank, b.rank) || a.order.id - b.order.id);
  const sorted = ranked.map(({ order }) => order);
  return [...groupBy(sorted, (order) => recipientHash(order) ?? order.id).values()].flat();
}

/** For each order that shares its recipient with another, all of that recipient's orders. */
export function recipientGroups(orders: readonly Order[]): Map<number, Order[]> {
  const groups = [...groupBy(orders, (order) => recipientHash(order) ?? order.id).values()];
  return new Map(
    groups
      .filter((group) => group.length > 1)
      .flatMap((group) => group.map(({ id }) => [id, group] as const)),
  );
}
