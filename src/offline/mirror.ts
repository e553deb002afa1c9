import { byId } from '../domain/collections.ts';
import { ORDER_STATUSES, type OrderStatus } from '../domain/orders/status.ts';
import { CLOSED_ORDER_WINDOW_MS } from '../domain/sync/limits.ts';
import { overlayOrder, subjectOf } from '../domain/sync/overlay.ts';
import { addMs, type Instant } from '../domain/time.ts';
import type { Order } from '../domain/wire/order.ts';
import type { DeviceDb, OutboxEntry } from './device-db.ts';
import {
  saveOrders,
  storedOrders,
  storedOrdersCalled,
  storedOrdersClosedBefore,
  storedOrdersIn,
} from './order-store.ts';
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

export function forgetOldOrders(db: DeviceDb, now: Instant): Promise<void> {
  return db.transaction('rw', db.orderTables, async () => {
    const old = await storedOrdersClosedBefore(db, addMs(now, -CLOSED_ORDER_WINDOW_MS));
    await saveOrders(db, new Map(old.map(({ id }) => [id, null])));
  });
}

/** What `read` finds, with the pending commands applied. */
function overlaid(
  db: DeviceDb,
  read: (pending: OutboxEntry[]) => Promise<Order[]>,
): Promise<Order[]> {
  return db.transaction('r', [...db.orderTables, db.outbox], async () => {
    const pending = await db.outbox.toArray();
    return (await read(pending)).map((order) => overlayOrder(order, pending));
  });
}

export function readOrders(db: DeviceDb, ids: readonly number[]): Promise<Order[]> {
  return overlaid(db, () => storedOrders(db, ids));
}

/** The orders that are in one of these statuses once the pending commands are applied. */
export async function readOrdersIn(
  db: DeviceDb,
  statuses: readonly OrderStatus[],
): Promise<Order[]> {
  const orders = await overlaid(db, async (pending) => {
    const [confirmed, changing] = await Promise.all([
      storedOrdersIn(db, statuses),
      storedOrders(db, orderIdsIn(pending)),
    ]);
    return [...byId([...confirmed, ...changing]).values()];
  });
  return orders.filter((order) => statuses.includes(order.status));
}

/** The last to arrive comes first. */
export async function readAllOrders(db: DeviceDb): Promise<Order[]> {
  return (await readOrdersIn(db, ORDER_STATUSES)).sort((a, b) => b.id - a.id);
}

/** The orders that a buyer or a channel would call this, with or without a leading #. */
export function findOrdersByNumber(db: DeviceDb, text: string): Promise<Order[]> {
  const bare = text.replace(/^#/, '');
  const spellings = [bare, bare.toUpperCase(), bare.toLowerCase()].flatMap((each) => [
    each,
    `#${each}`,
  ]);
  return overlaid(db, () => storedOrdersCalled(db, spellings));
}

export function orderIdsIn(pending: readonly OutboxEntry[]): number[] {
  return pending
    .map(({ command }) => subjectOf(command))
    .flatMap(({ table, id }) => (table === 'orders' ? id : []));
}
