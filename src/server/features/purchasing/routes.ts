import { z } from 'zod';
import {
  delivery,
  newPurchaseOrder,
  purchaseOrder,
  purchaseOrderChanges,
} from '../../../domain/wire/purchasing.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import {
  completePurchaseOrder,
  createPurchaseOrder,
  deletePurchaseOrder,
  reopenPurchaseOrder,
  updatePurchaseOrder,
} from './commands.ts';
import { purchaseLineRoutes } from './line-routes.ts';
import { loadPurchaseOrder, loadPurchaseOrders, purchaseOrderIds } from './queries.ts';
import { receiveDelivery } from './receive.ts';

const response = answers({ purchaseOrder });

export const purchasingRoutes: Routes = (http, services) => {
  purchaseLineRoutes(http, services);

  http.get(
    '/api/purchase-orders',
    {
      config: { access: 'PurchaseView' },
      schema: {
        summary: 'All purchase orders',
        response: answers({ purchaseOrders: z.array(purchaseOrder) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ purchaseOrders: await loadPurchaseOrders(ctx, await purchaseOrderIds(ctx)) }),
      ),
  );

  http.get(
    '/api/purchase-orders/:id',
    {
      config: { access: 'PurchaseView' },
      schema: { summary: 'One purchase order', params: idParams, response },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ purchaseOrder: await loadPurchaseOrder(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/purchase-orders',
    {
      config: { access: 'PurchaseCreate' },
      schema: { summary: 'Create a purchase order', body: newPurchaseOrder, response },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const id = await createPurchaseOrder(ctx, request.body);
        return ok({ purchaseOrder: await loadPurchaseOrder(ctx, id) });
      }),
  );

  http.put(
    '/api/purchase-orders/:id',
    {
      config: { access: 'PurchaseEdit' },
      schema: {
        summary: 'Change the given fields of a purchase order',
        params: idParams,
        body: purchaseOrderChanges,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updatePurchaseOrder(ctx, request.params.id, request.body);
        return ok({ purchaseOrder: await loadPurchaseOrder(ctx, request.params.id) });
      }),
  );

  http.post(
    '/api/purchase-orders/:id/receive',
    {
      config: { access: 'QuantityEdit' },
      schema: {
        summary: 'Book a delivery into stock. Also needs PurchaseView',
        params: idParams,
        body: delivery,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await receiveDelivery(ctx, { purchaseOrderId: request.params.id, ...request.body });
        return ok({ purchaseOrder: await loadPurchaseOrder(ctx, request.params.id) });
      }),
  );

  http.post(
    '/api/purchase-orders/:id/complete',
    {
      config: { access: 'PurchaseEdit' },
      schema: {
        summary: 'Close a purchase order, and stop expecting what has not arrived',
        params: idParams,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await completePurchaseOrder(ctx, request.params.id);
        return ok({ purchaseOrder: await loadPurchaseOrder(ctx, request.params.id) });
      }),
  );

  http.post(
    '/api/purchase-orders/:id/reopen',
    {
      config: { access: 'PurchaseEdit' },
      schema: {
        summary: 'Open a completed purchase order again, and expect what has not arrived',
        params: idParams,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await reopenPurchaseOrder(ctx, request.params.id);
        return ok({ purchaseOrder: await loadPurchaseOrder(ctx, request.params.id) });
      }),
  );

  http.delete(
    '/api/purchase-orders/:id',
    {
      config: { access: 'PurchaseDelete' },
      schema: {
        summary: 'Delete a purchase order that has moved no stock',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deletePurchaseOrder(ctx, request.params.id));
      return ok({});
    },
  );
};
