import { setImmediate } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import { Refusal } from '../../../domain/refusal.ts';
import {
  lineQuantity,
  manualOrder,
  MAX_ORDER_LINES,
  order,
  type Order,
} from '../../../domain/wire/order.ts';
import { id, idParams, idText, orderStatus, text } from '../../../domain/wire/scalars.ts';
import { read, write, type WriteContext } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { queuePolls } from '../channels/poll.ts';
import { releaseOrder, setOrderStatus } from './commands.ts';
import { returnLines, shipLines } from './line-commands.ts';
import { linkLine } from './link-lines.ts';
import { createManualOrder } from './manual.ts';
import { loadOrder, searchOrders } from './queries.ts';

const statusText = z.coerce.number().pipe(orderStatus);
const statusList = z
  .string()
  .transform((list) => list.split('|').map(Number))
  .pipe(z.array(orderStatus));
const idList = z
  .union([z.string(), z.int()])
  .transform((list) => unique(String(list).split(',').map(Number)))
  .pipe(z.array(z.int('Give order ids joined by commas.').positive()).max(1000));

const lineUnits = z.strictObject({ line_id: id, quantity: lineQuantity });
const statusResult = z.object({
  id,
  success: z.boolean(),
  code: z.string().optional(),
  message: z.string(),
});

export const orderRoutes: Routes = (http, services) => {
  /** Runs a command on the order in the path, and answers with that order. */
  function changeOrder(
    request: FastifyRequest & { params: { id: number } },
    command: (ctx: WriteContext, orderId: number) => Promise<void>,
  ): Promise<{ success: true; message: string; order: Order }> {
    return write(services, actorOf(request), async (ctx) => {
      await command(ctx, request.params.id);
      return ok({ order: await loadOrder(ctx, request.params.id) });
    });
  }

  http.get(
    '/api/orders',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Search orders, newest first',
        querystring: z.object({
          status: statusList.optional().describe('Status values joined by |'),
          channel: idText.optional(),
          externalId: text(200)
            .optional()
            .describe("The channel's id for the order, or its number"),
          perPage: idText.pipe(z.number().max(PAGE_SIZE)).default(100),
          cursor: idText.optional(),
        }),
        response: answers({ orders: pageOf(order), total: z.int() }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { orders, total } = await searchOrders(ctx, request.query);
        return ok({ orders: toPage(orders, request.query.perPage), total });
      }),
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

  http.post(
    '/api/orders/:id/release',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Release an order from Waiting or Check',
        params: idParams,
        response: answers({ order }),
      },
    },
    (request) => changeOrder(request, releaseOrder),
  );

  http.post(
    '/api/orders/:id/shipments',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Ship part of an order',
        params: idParams,
        body: z.strictObject({ lines: z.array(lineUnits).min(1).max(MAX_ORDER_LINES) }),
        response: answers({ order }),
      },
    },
    (request) =>
      changeOrder(request, (ctx, orderId) => shipLines(ctx, orderId, request.body.lines)),
  );

  http.post(
    '/api/orders/:id/returns',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Take back shipped units, to restock or scrap. Also needs QuantityEdit',
        params: idParams,
        body: z.strictObject({
          lines: z
            .array(lineUnits.extend({ restock: z.boolean() }))
            .min(1)
            .max(MAX_ORDER_LINES),
        }),
        response: answers({ order }),
      },
    },
    (request) =>
      changeOrder(request, (ctx, orderId) => returnLines(ctx, orderId, request.body.lines)),
  );

  http.post(
    '/api/orders/:id/lines/:lineId/link',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Link a line with an unknown SKU to a product. Also needs QuantityEdit',
        params: idParams.extend({ lineId: idText }),
        body: z.strictObject({ product_id: id }),
        response: answers({ order }),
      },
    },
    (request) =>
      changeOrder(request, (ctx, orderId) =>
        linkLine(ctx, orderId, request.params.lineId, request.body.product_id),
      ),
  );
};
