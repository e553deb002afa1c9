import type { OrderStatus } from '../domain/orders/status.ts';
import { CLOSED_ORDER_WINDOW_MS } from '../domain/sync/limits.ts';
import { overlayOrder, subjectOf } from '../domain/sync/overlay.ts';
import { addMs, type Instant } from '../domain/time.ts';
import type { Order } from '../domain/wire/order.ts';
import type { DeviceDb } from './device-db.ts';
import { newUuid } from './uuid.ts';

/** Throws away everything that can be downloaded again, and never the outbox. Returns the new generation. */
export function emptyMirror(db: DeviceDb): Promise<string> {
  const generation = newUuid();
  return db.transaction('rw', db.mirrorTables, async () => {
    await Promise.all(db.mirrorTables.map((table) => table.clear()));
    await db.state.put({ key: 'mirror', generation });
    return generation;
  });
}

export async function forgetOldOrders(db: DeviceDb, now: Instant): Promise<void> {
  await db.orders.where('closed_at').below(addMs(now, -CLOSED_ORDER_WINDOW_MS)).delete();
}

/** These orders with the pending commands applied. */
export function readOrders(db: DeviceDb, ids: readonly number[]): Promise<Order[]> {
  return db.transaction('r', db.orders, db.outbox, async () => {
    const [orders, pending] = await Promise.all([db.orders.bulkGet([...ids]), db.outbox.toArray()]);
    return orders.flatMap((order) => (order ? overlayOrder(order, pending) : []));
  });
}

/** The orders that are in one of these statuses once the pending commands are applied. */
export function readOrdersIn(db: DeviceDb, statuses: readonly OrderStatus[]): Promise<Order[]> {
  return db.transaction('r', db.orders, db.outbox, async () => {
    const [confirmed, pending] = await Promise.all([
      Promise.all(statuses.map((status) => db.orders.where('status').equals(status).primaryKeys())),
      db.outbox.toArray(),
    ]);
    const changing = pending
      .map(({ command }) => subjectOf(command))
      .filter(({ table }) => table === 'orders');
    const orders = await readOrders(db, [
      ...new Set([...confirmed.flat(), ...changing.map(({ id }) => id)]),
    ]);
    return orders.filter((order) => statuses.includes(order.status));
  });
}
