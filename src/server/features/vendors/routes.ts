import { z } from 'zod';
import { product } from '../../../domain/wire/product.ts';
import { newVendor, vendor, vendorChanges } from '../../../domain/wire/purchasing.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, requirePermission, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { loadProducts } from '../products/queries.ts';
import { createVendor, deleteVendor, updateVendor } from './commands.ts';
import { loadVendor, loadVendors, productIdsOfVendor } from './queries.ts';

const PRODUCTS_PAGE_SIZE = 25;

export const vendorRoutes: Routes = (http, services) => {
  http.get(
    '/api/vendors',
    {
      config: { access: 'VendorView' },
      schema: { summary: 'All vendors', response: answers({ vendors: z.array(vendor) }) },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => ok({ vendors: await loadVendors(ctx) })),
  );

  http.get(
    '/api/vendors/:id/products',
    {
      config: { access: 'VendorView' },
      schema: {
        summary: 'The products that prefer a vendor. Also needs ProductView',
        params: idParams,
        querystring: z.object({ cursor: idText.optional() }),
        response: answers({ products: pageOf(product) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        requirePermission(ctx, 'ProductView');
        const page = { afterId: request.query.cursor ?? 0, size: PRODUCTS_PAGE_SIZE };
        const ids = await productIdsOfVendor(ctx, request.params.id, page);
        return ok({ products: toPage(await loadProducts(ctx, ids), page.size) });
      }),
  );

  http.post(
    '/api/vendors',
    {
      config: { access: 'VendorCreate' },
      schema: { summary: 'Create a vendor', body: newVendor, response: answers({ vendor }) },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ vendor: await loadVendor(ctx, await createVendor(ctx, request.body)) }),
      ),
  );

  http.put(
    '/api/vendors/:id',
    {
      config: { access: 'VendorEdit' },
      schema: {
        summary: 'Change the given fields of a vendor',
        params: idParams,
        body: vendorChanges,
        response: answers({ vendor }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updateVendor(ctx, request.params.id, request.body);
        return ok({ vendor: await loadVendor(ctx, request.params.id) });
      }),
  );

  http.delete(
    '/api/vendors/:id',
    {
      config: { access: 'VendorDelete' },
      schema: {
        summary: 'Delete a vendor that has no purchase orders',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deleteVendor(ctx, request.params.id));
      return ok({});
    },
  );
};
