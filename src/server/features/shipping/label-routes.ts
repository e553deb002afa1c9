import { z } from 'zod';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { MAX_BATCH } from '../../../domain/shipping/limits.ts';
import { address } from '../../../domain/wire/order.ts';
import { id, idList, idText, money } from '../../../domain/wire/scalars.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { task } from '../../../domain/wire/task.ts';
import { read, requirePermission, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { correctAddress, requireRevision } from '../orders/update.ts';
import { markEach } from '../packing/slips.ts';
import { checkAddress, recipientOf } from './addresses.ts';
import { markLabelled, startBatch } from './batch.ts';
import { liveLabels } from './labels.ts';
import { draftParcel, orderToShip } from './parcel.ts';
import { openPostage } from './postage.ts';
import { printToken } from './printing.ts';
import { buyLabel, cancelLabel } from './purchase.ts';
import { rateOrder } from './quotes.ts';

const config = { access: 'ShippingCreate' } as const;
const params = z.object({ order: idText });

const addressRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/:order/addresses',
    {
      config,
      schema: {
        summary: "Check an order's address, and list the provider's candidates. Needs PiiView",
        params,
        response: answers({ original: address, check: wire.addressCheck }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      requirePermission({ actor }, 'PiiView');
      const { original, country } = await read(services, actor, async (ctx) => ({
        original: recipientOf(await orderToShip(ctx, request.params.order)),
        country: (await loadConfig(ctx)).country,
      }));
      const { client } = await openPostage(services, actor.accountId);
      return ok({ original, check: await checkAddress(client, original, country) });
    },
  );

  http.post(
    '/api/shipping/:order/addresses',
    {
      config,
      schema: {
        summary: "Make a candidate or a correction the order's address. Needs PiiView",
        params,
        body: z.strictObject({ address: address.strict(), revision: z.int().optional() }),
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), async (ctx) => {
        const order = await orderToShip(ctx, request.params.order);
        requireRevision(order, request.body.revision);
        const isLabelled = (await liveLabels(ctx, [order.id])).length > 0;
        await correctAddress(ctx, order, request.body.address, { holdsPacked: isLabelled });
      });
      return ok({});
    },
  );

  http.post(
    '/api/shipping/address-validate',
    {
      config,
      schema: {
        summary: "Check any address, and list the provider's candidates",
        body: address.strict(),
        response: answers({ check: wire.addressCheck }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const { client } = await openPostage(services, actor.accountId);
      const { country } = await read(services, actor, loadConfig);
      return ok({ check: await checkAddress(client, request.body, country) });
    },
  );
};

const purchaseRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/:order/parcel',
    {
      config,
      schema: {
        summary: "An order's weight and customs items, worked out from its products",
        params,
        response: answers({ parcel: wire.parcelDraft }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ parcel: await draftParcel(ctx, request.params.order) }),
      ),
  );

  http.post(
    '/api/shipping/:order/rates',
    {
      config,
      schema: {
        summary: 'The prices of a parcel for this order',
        params,
        body: wire.rateRequest,
        response: answers(wire.rating.shape),
      },
    },
    async (request) =>
      ok(await rateOrder(services, actorOf(request), request.params.order, request.body)),
  );

  http.post(
    '/api/shipping/:order/purchase',
    {
      config,
      schema: {
        summary: 'Buy the label of a rate. Sent again, it gives the same label',
        params,
        body: z.strictObject({
          rateId: z.guid(),
          parcel: id.default(1).describe('2 for a second label, and so on'),
        }),
        response: answers({
          label: wire.shippingLabel,
          token: z.string().nullable(),
          isSample: z.boolean(),
          hasCustoms: z.boolean(),
          transactionId: id,
        }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const wish = { orderId: request.params.order, ...request.body };
      const label = await buyLabel(services, actor, wish);
      const { isSample, hasCustoms, transactionId } = label;
      const token = printToken(services, actor, [label]);
      return ok({ label, token, isSample, hasCustoms, transactionId });
    },
  );

  http.delete(
    '/api/shipping/:order/purchase/:label',
    {
      config,
      schema: {
        summary: 'Cancel a label, and ask for its refund',
        params: params.extend({ label: idText }),
        response: answers({}),
      },
    },
    async (request) => {
      const { order: orderId, label: labelId } = request.params;
      await cancelLabel(services, actorOf(request), { orderId, labelId });
      return ok({}, 'The label is cancelled. Its refund is pending.');
    },
  );
};

const batchRoutes: Routes = (http, services) => {
  http.post(
    '/api/shipping/batches',
    {
      config,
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
      config,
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

export const LABEL_ROUTES = [addressRoutes, purchaseRoutes, batchRoutes];
