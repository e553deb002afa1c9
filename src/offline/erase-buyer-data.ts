import { byId } from '../domain/collections.ts';
import { erasureTime, retentionDays, withoutBuyerData } from '../domain/orders/retention.ts';
import type { Instant } from '../domain/time.ts';
import type { DeviceDb } from './device-db.ts';
import { saveOrders, storedOrdersClosedBefore } from './order-store.ts';

/** Erases from the mirror what the server erases by the same schedule. It needs no network. */
export function eraseDueBuyerData(db: DeviceDb, now: Instant): Promise<void> {
  return db.transaction('rw', [db.state, db.channels, ...db.orderTables], async () => {
    const config = (await db.state.get('mirror'))?.download?.config;
    if (!config) return;
    const channels = await db.channels.toArray();
    const days = new Map(channels.map((channel) => [channel.id, retentionDays(channel, config)]));
    if ([...days.values()].every((each) => each === null)) return;

    const closed = await storedOrdersClosedBefore(db, now);
    const due = closed.filter((order) => {
      const at = erasureTime(order, days.get(order.channel) ?? null);
      return !order.detail.erased && at !== null && at <= now;
    });
    await saveOrders(db, byId(due.map(withoutBuyerData)));
  });
}
