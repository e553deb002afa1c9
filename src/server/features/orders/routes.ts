import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { byId } from '../../../domain/collections.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { manualOrder, order, orderMetrics } from '../../../domain/wire/order.ts';
import { id, idList, idParams, orderStatus } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { queuePolls } from '../channels/poll.ts';
import { orderChangeRoutes } from './change-routes.ts';
import { setOrderStatus } from './commands.ts';
import { createManualOrder } from './manual.ts';
import { loadOrderMetrics } from './metrics.ts';
import { loadOrder, loadOrders } from './queries.ts';
import { findOrders, orderQuery, planSearch, scansText, type Matches } from './search.ts';

const statusText = z.coerce.number().pipe(orderStatus);

const statusResult = z.object({
  id,
  success: z.boolean(),
  code: z.string().optional(),
  message: z.string(),
});

export const orderRoutes: Routes = (http, services) => {
  orderChangeRoutes(http, services);

  http.get(
    '/api/metrics/orders',
    {
      config: { access: 'OrderView', automatic: true },
      schema: {
        summary: 'Counts of open and recent orders. Their values need SummaryValue',
        response: answers({ metrics: orderMetrics }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => ok({ metrics: await loadOrderMetrics(ctx) })),
  );

  http.get(
    '/api/orders',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Search orders, newest first',
        querystring: orderQuery,
        response: answers({ orders: pageOf(order), total: z.int() }),
      },
    },
    async (request) => {
      const [actor, query] = [actorOf(request), request.query];
      const plan = await read(services, actor, (ctx) => planSearch(ctx, query));
      const { ids, total } = scansText(query)
        ? fromJson<Matches>(await services.heavyReads.run('orderSearch', actor, plan))
        : await read(services, actor, (ctx) => findOrders(ctx, plan));
      const orders = byId(await read(services, actor, (ctx) => loadOrders(ctx, ids)));
      const page = ids.flatMap((orderId) => orders.get(orderId) ?? []);
      return ok({ orders: toPage(page, query.perPage), total });
    },
  );

  http.get(
    '/api/orders/:id',
    {
      config: { access: 'OrderView' },
      schema: { summary: 'One order', params: idParams, response: answers({ order }) },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ order: await loadOrder(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/orders',
    {
      config: { access: 'OrderView' },
      schema: { summary: 'Fetch new orders from every channel now', response: answers({}) },
    },
    async (request) => {
      await write(services, actorOf(request), queuePolls);
      return ok({}, 'Fetching orders from your channels.');
    },
  );

  http.post(
    '/api/orders/manual',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Enter an order by hand. Also needs QuantityEdit',
        body: manualOrder,
        response: answers({ order }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ order: await loadOrder(ctx, await createManualOrder(ctx, request.body)) }),
      ),
  );

  http.post(
    '/api/orders/status-update',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Move orders to a status. Each one succeeds or is refused alone',
        body: z.strictObject({ orders: idList, markAs: statusText }),
        response: {
          200: z.object({
            success: z.boolean(),
            message: z.string(),
            results: z.array(statusResult),
          }),
        },
      },
    },
    async (request) => {
      const results: z.output<typeof statusResult>[] = [];
      for (const orderId of request.body.orders) {
        try {
          await write(services, actorOf(request), (ctx) =>
            setOrderStatus(ctx, { orderId, to: request.body.markAs }),
          );
          results.push({ id: orderId, success: true, message: '' });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          results.push({ id: orderId, success: false, code: error.code, message: error.message });
        }
        await setImmediate();
      }
      const refused = results.filter((result) => !result.success);
      const message = refused.map((result) => `Order ${result.id}: ${result.message}`).join(' ');
      return { success: refused.length === 0, message, results };
    },
  );
};
