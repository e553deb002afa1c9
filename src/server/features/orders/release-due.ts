import { OrderStatus } from '../../../domain/orders/status.ts';
import { systemActor, write } from '../../context.ts';
import type { Services } from '../../services.ts';
import { releaseOrder } from './commands.ts';
import { orderRow } from './queries.ts';
import { saveOrder } from './transition.ts';

/** Releases the orders that were only waiting for their ship-after date. */
export async function releaseDueOrders(services: Services): Promise<void> {
  const due = await services.database.db
    .selectFrom('orders')
    .select(['id', 'account_id'])
    .where('release_at', '<=', services.clock().toISOString())
    .limit(200)
    .execute();

  for (const { id, account_id } of due) {
    await write(services, systemActor(account_id), async (ctx) => {
      const order = await orderRow(ctx, id);
      const paid = order.channel_status === OrderStatus.Ready;
      if (order.status === OrderStatus.Waiting && paid) await releaseOrder(ctx, id);
      else await saveOrder(ctx, id, { release_at: null });
    });
  }
}
