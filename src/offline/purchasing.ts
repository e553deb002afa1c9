import { overlayPurchaseOrder } from '../domain/sync/overlay.ts';
import type { PurchaseOrder, Vendor } from '../domain/wire/purchasing.ts';
import type { DeviceDb } from './device-db.ts';

export async function readVendors(db: DeviceDb): Promise<Vendor[]> {
  return (await db.vendors.toArray()).sort((a, b) => a.name.localeCompare(b.name));
}

/** With pending receipts applied: these orders, or without ids all of them, newest first. */
export function readPurchaseOrders(
  db: DeviceDb,
  ids?: readonly number[],
): Promise<PurchaseOrder[]> {
  return db.transaction('r', db.purchaseOrders, db.outbox, async () => {
    const [orders, pending] = await Promise.all([
      ids ? db.purchaseOrders.bulkGet([...ids]) : db.purchaseOrders.reverse().toArray(),
      db.outbox.toArray(),
    ]);
    return orders.flatMap((order) => (order ? overlayPurchaseOrder(order, pending) : []));
  });
}
