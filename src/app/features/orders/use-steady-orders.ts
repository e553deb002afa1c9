import { useMemo } from 'react';
import type { OrderStatus } from '../../../domain/orders/status.ts';
import { inWorkOrder } from '../../../domain/orders/urgency.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readOrders, readOrdersIn } from '../../../offline/mirror.ts';
import { useMirror } from '../../data/context.tsx';

/** A query that remembers every order that it has ever returned, and in which place. */
function steadyQuery(statuses: readonly OrderStatus[]): (db: DeviceDb) => Promise<Order[]> {
  const places = new Set<number>();
  return async (db) => {
    const matching = await readOrdersIn(db, statuses);
    for (const { id } of inWorkOrder(matching, new Date().toISOString())) places.add(id);
    return readOrders(db, [...places]);
  };
}

/**
 * The orders in these statuses, most urgent first, as a list whose rows never move under a finger:
 * an order that leaves stays in its place, and one that arrives goes to the end. Changing `round`
 * starts the list afresh.
 */
export function useSteadyOrders(
  statuses: readonly OrderStatus[],
  round: number,
): Order[] | undefined {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `round` says when to forget
  const query = useMemo(() => steadyQuery(statuses), [statuses, round]);
  return useMirror(query, [query]);
}
