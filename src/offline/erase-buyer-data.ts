import { erasureTime, retentionDays, withoutBuyerData } from '../domain/orders/retention.ts';
import type { Instant } from '../domain/time.ts';
import type { DeviceDb } from './device-db.ts';

/** Erases from the mirror what the server erases by the same schedule. It needs no network. */
export function eraseDueBuyerData(db: DeviceDb, now: Instant): Promise<void> {
  return db.transaction('rw', db.state, db.channels, db.orders, async () => {
    const config = (await db.state.get('mirror'))?.download?.config;
    if (!config) return;
    const channels = await db.channels.toArray();
    const days = new Map(channels.map((channel) => [channel.id, retentionDays(channel, config)]));
    if ([...days.values()].every((each) => each === null)) return;

    const closed = await db.orders.orderBy('closed_at').toArray();
    const due = closed.filter((order) => {
      const at = erasureTime(order, days.get(order.channel) ?? null);
      return !order.detail.erased && at !== null && at <= now;
    });
    await db.orders.bulkPut(due.map(withoutBuyerData));
  });
}
