import { unique } from '../domain/collections.ts';
import type { OrderStatus } from '../domain/orders/status.ts';
import type { Order } from '../domain/wire/order.ts';
import type { DeviceDb, MirrorState } from './device-db.ts';
import { orderIdsIn, readOrders } from './mirror.ts';

/**
 * `readOrdersIn` for open or cancelled orders, in a query that runs after every change. It reads only
 * those that are new or changed, where reading thousands again would hold up the packer's next scan.
 * Of shipped orders it finds those whose channel refused the shipment, which keep a row.
 */
export function watchOrdersIn(
  statuses: readonly OrderStatus[],
): (db: DeviceDb) => Promise<Order[]> {
  let last: { state?: MirrorState; orders: Map<number, Order>; pending: number[] } | undefined;

  return (db) =>
    db.transaction('r', [...db.orderTables, db.outbox, db.state], async () => {
      const [state, outbox, byStatus] = await Promise.all([
        db.state.get('mirror'),
        db.outbox.toArray(),
        Promise.all(statuses.map((each) => db.orders.where('status').equals(each).primaryKeys())),
      ]);
      const pending = orderIdsIn(outbox);

      const known = last?.state?.generation === state?.generation ? last : undefined;
      const since = known?.state?.download?.version ?? 0;
      const changed = known ? await db.orders.where('version').above(since).primaryKeys() : [];
      const stale = new Set([...changed, ...pending, ...(known?.pending ?? [])]);

      const orders = new Map<number, Order>();
      const unread: number[] = [];
      for (const id of unique([...byStatus.flat(), ...pending])) {
        const order = stale.has(id) ? undefined : known?.orders.get(id);
        if (order) orders.set(id, order);
        else unread.push(id);
      }
      for (const order of await readOrders(db, unread)) orders.set(order.id, order);

      last = { state, orders, pending };
      return [...orders.values()].filter(({ status }) => statuses.includes(status));
    });
}
