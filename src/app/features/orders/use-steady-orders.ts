import { useMemo } from 'react';
import type { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrders, readOrdersIn } from '../../../offline/mirror.ts';
import { useMirror } from '../../data/context.tsx';

/**
 * The orders in these statuses, oldest first, as a list whose rows never move under a finger: an
 * order that leaves stays in its place, and one that arrives goes to the end. Changing `round`
 * starts the list afresh.
 */
export function useSteadyOrders(
  statuses: readonly OrderStatus[],
  round: number,
): Order[] | undefined {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the dependencies say when to forget
  const places = useMemo(() => new Set<number>(), [statuses, round]);

  return useMirror(
    async (db) => {
      const matching = await readOrdersIn(db, statuses);
      for (const { id } of matching.sort(
        (a, b) => a.created_at.localeCompare(b.created_at) || a.id - b.id,
      ))
        places.add(id);
      return readOrders(db, [...places]);
    },
    [places],
  );
}
