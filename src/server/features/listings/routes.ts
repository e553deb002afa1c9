import { z } from 'zod';
import { remoteListing } from '../../../domain/wire/channel.ts';
import { product, productChanges } from '../../../domain/wire/product.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { read, write } from '../../context.ts';
import { actorOf, type Access } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { startListingImport } from '../channels/import-listings.ts';
import { loadProduct } from '../products/queries.ts';
import { attachProduct, createProductFromListing } from './commands.ts';
import { unlinkedListings } from './queries.ts';

const IMPORTERS: Access = { anyOf: ['ListingCreate', 'ProductCreate'] };

export const listingRoutes: Routes = (http, services) => {
  http.post(
    '/api/remote-listings/init-job/:id',
    {
      config: { access: 'ListingCreate' },
      schema: {
        summary: "Start importing a channel's listings",
        params: idParams,
        response: answers({ task }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await startListingImport(ctx, request.params.id) }),
      ),
  );

  http.get(
    '/api/remote-listings',
    {
      config: { access: IMPORTERS },
      schema: {
        summary: 'Imported listings that are not linked to a product',
        querystring: z.object({ channel: idText.optional(), cursor: idText.optional() }),
        response: answers({ listings: pageOf(remoteListing) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { channel, cursor = 0 } = request.query;
        const listings = await unlinkedListings(ctx, {
          channelId: channel,
          afterId: cursor,
          limit: PAGE_SIZE,
        });
        return ok({ listings: toPage(listings) });
      }),
  );

  http.post(
    '/api/remote-listings/attach-product/:id/:productId',
    {
      config: { access: 'ListingCreate' },
      schema: {
        summary: 'Link a listing to a product',
        params: idParams.extend({ productId: idText }),
        response: answers({}),
      },
    },
    async (request) => {
      const { id, productId } = request.params;
      await write(services, actorOf(request), (ctx) => attachProduct(ctx, id, productId));
      return ok({});
    },
  );

  http.post(
    '/api/remote-listings/create-product/:id',
    {
      config: { access: 'ProductCreate' },
      schema: {
        summary: 'Create a product from a listing and link the two',
        params: idParams,
        body: productChanges.pick({ sku: true, title: true }),
        response: answers({ product }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const productId = await createProductFromListing(ctx, request.params.id, request.body);
        return ok({ product: await loadProduct(ctx, productId) });
      }),
  );
};
