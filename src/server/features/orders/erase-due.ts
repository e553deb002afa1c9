import { setImmediate } from 'node:timers/promises';
import { retentionDays } from '../../../domain/orders/retention.ts';
import { addMs, DAY_MS, type Instant } from '../../../domain/time.ts';
import { systemActor, write, type WriteContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import { eraseShippingData } from '../shipping/erase.ts';
import { recordEvent, saveOrder } from './transition.ts';

const ORDERS_PER_TRANSACTION = 50;

/** Erases the buyer data of the orders that shipped or were cancelled long enough ago. */
export async function eraseDueBuyerData(services: Services): Promise<void> {
  const { db } = services.database;
  const channels = await db.selectFrom('channels').select(['id', 'type', 'account_id']).execute();

  for (const channel of channels) {
    const days = retentionDays(channel, await loadConfig({ db, accountId: channel.account_id }));
    if (days === null) continue;
    const cutoff = addMs(services.clock().toISOString(), -days * DAY_MS);

    while ((await dueOrders(db, channel.id, cutoff)).length > 0) {
      // Asked again under the account's lock, because an order may have been reopened meanwhile.
      await write(services, systemActor(channel.account_id), async (ctx) => {
        for (const { id } of await dueOrders(ctx.db, channel.id, cutoff))
          await eraseBuyerData(ctx, id);
      });
      await setImmediate();
    }
  }
}

function dueOrders(db: Db, channelId: number, cutoff: Instant): Promise<{ id: number }[]> {
  return db
    .selectFrom('orders')
    .select('id')
    .where('channel_id', '=', channelId)
    .where('buyer_search', 'is not', null)
    .where('closed_at', 'is not', null)
    .where((eb) => eb(eb.fn.coalesce('shipped_at', 'closed_at'), '<=', cutoff))
    .limit(ORDERS_PER_TRANSACTION)
    .execute();
}

/** The hashes stay, so that the buyer can still be flagged when a chargeback comes months later. */
export async function eraseBuyerData(ctx: WriteContext, orderId: number): Promise<void> {
  await ctx.db
    .updateTable('order_lines')
    .set({ personalisation: null })
    .where('order_id', '=', orderId)
    .execute();
  await eraseShippingData(ctx, orderId);
  const order = await saveOrder(ctx, orderId, {
    address: null,
    reported_address: null,
    email: null,
    gift_message: null,
    buyer_search: null,
    erased_at: ctx.now,
  });
  await recordEvent(ctx, order, "Erased the buyer's data");
}
