import { z } from 'zod';
import { MAX_BULK_PRODUCTS } from '../../../domain/products/changes.ts';
import { apiProduct as product, bulkChanges } from '../../../domain/wire/product-api.ts';
import { newProduct, productMetrics, productUpdate } from '../../../domain/wire/product.ts';
import { id, idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { apiProductOf, apiProducts } from './api-views.ts';
import { createProduct, deleteProduct, updateProduct } from './commands.ts';
import { countProducts } from './metrics.ts';
import { productPartRoutes } from './part-routes.ts';
import { pictureRoutes } from './picture-routes.ts';
import { productIdsAfter, productsBySku } from './queries.ts';

export const productRoutes: Routes = (http, services) => {
  productPartRoutes(http, services);
  pictureRoutes(http, services);

  http.get(
    '/api/validate/sku',
    {
      config: { access: { anyOf: ['ProductView', 'ProductCreate'] } },
      schema: {
        summary: 'Whether a product has this SKU, in any letter case',
        querystring: z.object({ sku: newProduct.shape.sku }),
        response: answers({ exists: z.boolean() }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ exists: (await productsBySku(ctx, [request.query.sku])).size > 0 }),
      ),
  );
  http.get(
    '/api/products',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: 'All products, a page at a time',
        querystring: z.object({ cursor: idText.optional() }),
        response: answers({ products: pageOf(product) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const ids = await productIdsAfter(ctx, request.query.cursor ?? 0, PAGE_SIZE);
        return ok({ products: toPage(await apiProducts(ctx, ids)) });
      }),
  );

  http.get(
    '/api/products/:id',
    {
      config: { access: 'ProductView' },
      schema: { summary: 'One product', params: idParams, response: answers({ product }) },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ product: await apiProductOf(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/products',
    {
      config: { access: 'ProductCreate' },
      schema: { summary: 'Create a product', body: newProduct, response: answers({ product }) },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const productId = await createProduct(ctx, request.body);
        return ok({ product: await apiProductOf(ctx, productId) });
      }),
  );

  http.put(
    '/api/products/:id',
    {
      config: { access: { anyOf: ['ProductEdit', 'PriceEdit', 'CostEdit', 'QuantityEdit'] } },
      schema: {
        summary: 'Change the given fields of a product',
        params: idParams,
        body: productUpdate,
        response: answers({ product }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updateProduct(ctx, request.params.id, request.body);
        return ok({ product: await apiProductOf(ctx, request.params.id) });
      }),
  );

  http.post(
    '/api/products/bulk',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: `Make one change to as many as ${MAX_BULK_PRODUCTS} products: to all of them, or to none`,
        body: z.strictObject({
          product_ids: z.array(id).min(1).max(MAX_BULK_PRODUCTS),
          changes: bulkChanges,
        }),
        response: answers({}),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { product_ids, changes } = request.body;
        for (const productId of product_ids) await updateProduct(ctx, productId, changes);
        return ok({});
      }),
  );

  http.get(
    '/api/metrics/products',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: 'How many products are active, unlisted, sold out, low, and on each channel',
        response: answers({ metrics: productMetrics }),
      },
    },
    async (request) => ok({ metrics: await read(services, actorOf(request), countProducts) }),
  );

  http.delete(
    '/api/products/:id',
    {
      config: { access: 'ProductDelete' },
      schema: {
        summary: 'Delete a product that nothing refers to',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deleteProduct(ctx, request.params.id));
      return ok({});
    },
  );
};
