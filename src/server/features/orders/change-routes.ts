import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  lineQuantity,
  MAX_ORDER_LINES,
  order,
  orderMetrics,
  orderUpdate,
  type Order,
} from '../../../domain/wire/order.ts';
import { id, idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write, type WriteContext } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { retryShipments } from '../channels/push-shipments.ts';
import { markChannelTold, markUnpacked, releaseOrder } from './commands.ts';
import { returnLines, shipLines, unshipLines } from './line-commands.ts';
import { linkLine } from './link-lines.ts';
import { loadOrderMetrics } from './metrics.ts';
import { loadOrder } from './queries.ts';
import { updateOrder } from './update.ts';

const lineUnits = z.strictObject({
  line_id: id,
  quantity: lineQuantity,
  before: z
    .int()
    .min(0)
    .describe("The line's `shipped` or `returned` as last seen. If it differs, nothing is recorded")
    .optional(),
});

/** The calls that change one order. */
export const orderChangeRoutes: Routes = (http, services) => {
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

  http.put(
    '/api/orders/:id',
    {
      config: { access: 'OrderView' },
      schema: {
        summary:
          'Correct the address (needs PiiView), add a note or tracking, or change the status',
        params: idParams,
        body: orderUpdate,
        response: answers({ order, metrics: orderMetrics }),
      },
    },
    async (request) => {
      const answer = await changeOrder(request, (ctx, orderId) =>
        updateOrder(ctx, orderId, request.body),
      );
      return { ...answer, metrics: await read(services, actorOf(request), loadOrderMetrics) };
    },
  );

  http.post(
    '/api/orders/:id/unpacked',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Record that the box of an order cancelled after packing has been emptied',
        params: idParams,
        response: answers({ order }),
      },
    },
    (request) => changeOrder(request, markUnpacked),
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
    '/api/orders/:id/shipments/undo',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: "Take back units of an open order's part shipments that never left",
        params: idParams,
        body: z.strictObject({ lines: z.array(lineUnits).min(1).max(MAX_ORDER_LINES) }),
        response: answers({ order }),
      },
    },
    (request) =>
      changeOrder(request, (ctx, orderId) => unshipLines(ctx, orderId, request.body.lines)),
  );

  http.post(
    '/api/orders/:id/confirm-shipment',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Tell the channel again of a shipment that it has not taken',
        params: idParams,
        response: answers({ order }),
      },
    },
    (request) => changeOrder(request, (ctx, orderId) => retryShipments(ctx, ['id', orderId])),
  );

  http.post(
    '/api/orders/:id/channel-told',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Record that a refused shipment has been entered on the channel by hand',
        params: idParams,
        response: answers({ order }),
      },
    },
    (request) => changeOrder(request, markChannelTold),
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
