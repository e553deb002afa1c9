import { z } from 'zod';
import { PRICE_DECIMALS } from '../../../domain/money.ts';
import { apiListing } from '../../../domain/wire/product-api.ts';
import { count, id, idParams, idText, money, requiredText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { addListing, unlinkListing } from './by-hand.ts';
import { updateListing } from './commands.ts';
import { linkedListings, listingRow, showLinkedListing } from './queries.ts';

/** The calls about listings that belong to a product. */
export const listingRoutes: Routes = (http, services) => {
  http.get(
    '/api/product-listings',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: 'The linked listings, or those of one product, a page at a time',
        querystring: z.object({ product: idText.optional(), cursor: idText.optional() }),
        response: answers({ listings: pageOf(apiListing) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { product, cursor = 0 } = request.query;
        const page = { productId: product, afterId: cursor, limit: PAGE_SIZE };
        return ok({ listings: toPage(await linkedListings(ctx, page)) });
      }),
  );

  http.post(
    '/api/product/:id/listings',
    {
      config: { access: 'ListingCreate' },
      schema: {
        summary: 'Link a product to a listing, by the id that its channel knows it under',
        params: idParams,
        body: z.strictObject({ channel: id, locator: requiredText(200) }),
        response: answers({ listing: apiListing }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const listingId = await addListing(ctx, request.params.id, request.body);
        return ok({ listing: showLinkedListing(ctx, await listingRow(ctx, listingId)) });
      }),
  );

  http.put(
    '/api/product-listings/:id',
    {
      config: { access: 'ListingEdit' },
      schema: {
        summary: "Change a listing's own price, calculator or maximum, or stop sending to it",
        params: idParams,
        body: z
          .strictObject({
            price: money(PRICE_DECIMALS).nullable(),
            calculation_id: id.nullable(),
            disable_push: z.boolean(),
            max_quantity: count.nullable(),
          })
          .partial(),
        response: answers({ listing: apiListing }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updateListing(ctx, request.params.id, request.body);
        return ok({ listing: showLinkedListing(ctx, await listingRow(ctx, request.params.id)) });
      }),
  );

  http.delete(
    '/api/product-listings/:id',
    {
      config: { access: 'ListingDelete' },
      schema: {
        summary: 'Unlink a listing from its product. It stays on the channel',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => unlinkListing(ctx, request.params.id));
      return ok({});
    },
  );
};
