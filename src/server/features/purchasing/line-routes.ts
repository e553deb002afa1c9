import { z } from 'zod';
import { component } from '../../../domain/wire/product.ts';
import {
  lineChanges,
  lineProducts,
  newLine,
  purchaseLine,
  purchaseOrder,
} from '../../../domain/wire/purchasing.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import {
  addLine,
  changeLineProduct,
  deleteLine,
  linkProducts,
  updateLine,
} from './line-commands.ts';
import { loadLine, loadPurchaseOrder } from './queries.ts';

const config = { access: 'PurchaseEdit' } as const;
const response = answers({ purchaseOrder, line: purchaseLine });
const productParams = idParams.extend({ productId: idText });

export const purchaseLineRoutes: Routes = (http, services) => {
  http.post(
    '/api/purchase-orders/:id/lines',
    {
      config,
      schema: {
        summary: 'Add a line to a purchase order',
        params: idParams,
        body: newLine,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok(await loadLine(ctx, await addLine(ctx, request.params.id, request.body))),
      ),
  );

  http.put(
    '/api/purchase-orders-lines/:id',
    {
      config,
      schema: {
        summary: 'Change the given fields of a line',
        params: idParams,
        body: lineChanges,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updateLine(ctx, request.params.id, request.body);
        return ok(await loadLine(ctx, request.params.id));
      }),
  );

  http.delete(
    '/api/purchase-orders-lines/:id',
    {
      config,
      schema: {
        summary: 'Remove a line of which nothing was received',
        params: idParams,
        response: answers({ purchaseOrder }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({
          purchaseOrder: await loadPurchaseOrder(ctx, await deleteLine(ctx, request.params.id)),
        }),
      ),
  );

  http.post(
    '/api/purchase-order-lines/:id/products',
    {
      config,
      schema: {
        summary: 'Link products to a line',
        params: idParams,
        body: z.strictObject({ products: lineProducts }),
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await linkProducts(ctx, request.params.id, request.body.products);
        return ok(await loadLine(ctx, request.params.id));
      }),
  );

  http.put(
    '/api/purchase-order-lines/:id/products/:productId',
    {
      config,
      schema: {
        summary: 'Change how many of a product one unit of the line holds',
        params: productParams,
        body: component.pick({ quantity: true }),
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { id, productId } = request.params;
        await changeLineProduct(ctx, id, productId, request.body.quantity);
        return ok(await loadLine(ctx, id));
      }),
  );

  http.delete(
    '/api/purchase-order-lines/:id/products/:productId',
    { config, schema: { summary: 'Take a product off a line', params: productParams, response } },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { id, productId } = request.params;
        await changeLineProduct(ctx, id, productId, null);
        return ok(await loadLine(ctx, id));
      }),
  );
};
