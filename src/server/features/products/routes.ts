import { z } from 'zod';
import { newProduct, product, productUpdate } from '../../../domain/wire/product.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { createProduct, deleteProduct, updateProduct } from './commands.ts';
import { loadProduct, loadProducts, productIdsAfter, productsBySku } from './queries.ts';

export const productRoutes: Routes = (http, services) => {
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
        return ok({ products: toPage(await loadProducts(ctx, ids)) });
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
        ok({ product: await loadProduct(ctx, request.params.id) }),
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
        const id = await createProduct(ctx, request.body);
        return ok({ product: await loadProduct(ctx, id) });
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
        return ok({ product: await loadProduct(ctx, request.params.id) });
      }),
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
