import { useMemo } from 'react';
import { orderMatcher } from '../../../domain/orders/matcher.ts';
import { reachesBefore, type OrderFilter } from '../../../domain/orders/search.ts';
import { CLOSED_ORDER_WINDOW_MS } from '../../../domain/sync/limits.ts';
import { addMs, DAY_MS, type Instant } from '../../../domain/time.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readAllOrders } from '../../../offline/mirror.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useNow } from '../../ui/use-now.ts';
import { queryOf } from './search-params.ts';
import { fetchAllOrders, useOlderOrders, type OlderOrders } from './use-older-orders.ts';

export interface OrderSearch {
  /** The mirror's matches, then the server's as far as they have been fetched. */
  orders: Order[] | undefined;
  total: number;
  older: OlderOrders;
  all: () => Promise<Order[]>;
}

/** The first midnight inside the mirror's window. It stays the same all day, and so does a query. */
function mirrorEdge(now: Instant): Instant {
  return `${addMs(now, DAY_MS - CLOSED_ORDER_WINDOW_MS).slice(0, 10)}T00:00:00.000Z`;
}

/**
 * The mirror answers for open orders and those that closed after its edge, and the server for the
 * rest, so no order is counted twice. `typed` is what is in the search box, ahead of the filter.
 */
export function useOrderSearch(filter: OrderFilter, typed: string): OrderSearch {
  const { config, downloaded } = useApp();
  const { timezone, shipping_method_rules } = config;
  const edge = mirrorEdge(useNow());
  const needsServer = downloaded && reachesBefore(filter, timezone, edge);
  const query = needsServer ? `${queryOf(filter)}&closedBefore=${edge}` : null;
  const older = useOlderOrders(query);

  const mirrored = useMirror(async (db) => {
    const orders = await readAllOrders(db);
    return orders.sort((a, b) => b.created_at.localeCompare(a.created_at) || b.id - a.id);
  }, []);
  const withoutServer = older.failure !== undefined && older.found === undefined;
  const local = useMemo(
    () =>
      mirrored
        ?.filter(({ closed_at }) => withoutServer || closed_at === null || closed_at >= edge)
        .filter(orderMatcher({ ...filter, q: typed }, { timezone, shipping_method_rules })),
    [mirrored, withoutServer, edge, filter, typed, timezone, shipping_method_rules],
  );

  const stillTyping = typed.trim() !== (filter.q ?? '').trim();
  const found = stillTyping ? undefined : older.found;
  // An old order that has been changed since the server answered is back in the mirror.
  const recent = new Set(
    mirrored?.flatMap(({ id, closed_at }) => ((closed_at ?? edge) >= edge ? id : [])),
  );
  const fetched = found?.orders ?? [];
  const remote = fetched.filter(({ id }) => !recent.has(id));

  return {
    orders: local && [...local, ...remote],
    total: (local?.length ?? 0) + (found?.total ?? 0) - (fetched.length - remote.length),
    older: { ...older, found, loading: older.loading || (needsServer && stillTyping) },
    all: async () => [
      ...(local ?? []),
      ...(query === null || withoutServer ? [] : await fetchAllOrders(query)),
    ],
  };
}
