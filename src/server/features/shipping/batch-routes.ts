import { z } from 'zod';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { MAX_BATCH } from '../../../domain/shipping/limits.ts';
import { idList, money } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { markEach } from '../packing/slips.ts';
import { markLabelled, startBatch } from './batch.ts';
import { BUYS_LABELS } from './route-parts.ts';

export const batchRoutes: Routes = (http, services) => {
  http.post(
    '/api/shipping/batches',
    {
      config: BUYS_LABELS,
      schema: {
        summary: 'Buy the first label of several orders, as a task',
        body: z.strictObject({
          rateIds: z.array(z.guid()).min(1).max(MAX_BATCH),
          total: money(2).describe('What the rates must add up to'),
        }),
        response: answers({ task }),
      },
    },
    async (request) => ok({ task: await startBatch(services, actorOf(request), request.body) }),
  );

  http.post(
    '/api/shipping/mark-orders',
    {
      config: BUYS_LABELS,
      schema: {
        summary: 'Mark orders that have labels Shipped, which sends their tracking, or Packed',
        body: z.strictObject({
          orders: idList.describe('Order ids joined by commas'),
          markAs: z.literal([OrderStatus.Shipped, OrderStatus.Packed]).default(OrderStatus.Shipped),
        }),
        response: { 200: z.object({ success: z.boolean(), message: z.string() }) },
      },
    },
    async (request) => {
      const { orders, markAs } = request.body;
      const refusals = await markEach(services, actorOf(request), orders, (ctx, orderId) =>
        markLabelled(ctx, orderId, markAs),
      );
      return { success: refusals.length === 0, message: refusals.join(' ') };
    },
  );
};
