import { z } from 'zod';
import { MAX_DECISIONS } from '../../../domain/listings/import-job.ts';
import { product } from '../../../domain/wire/product.ts';
import {
  decision,
  importJob,
  overrides,
  remoteListing,
} from '../../../domain/wire/remote-listing.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { read, write } from '../../context.ts';
import { actorOf, type Access } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { channelRow, connectedChannels } from '../channels/queries.ts';
import { attachProduct } from '../listings/link.ts';
import { loadProduct } from '../products/queries.ts';
import { startBatch } from './batch.ts';
import { createProductFromListing } from './create-products.ts';
import { loadImportJob, startImport, startReprocessing } from './jobs.ts';
import { unlinkedListings } from './unlinked.ts';

const IMPORTERS: Access = { anyOf: ['ListingCreate', 'ProductCreate'] };
const MAX_BATCH_BYTES = 8 * 1024 * 1024;

export const listingImportRoutes: Routes = (http, services) => {
  http.get(
    '/api/remote-listings/status',
    {
      config: { access: IMPORTERS, automatic: true },
      schema: {
        summary: "Every channel's latest import",
        response: answers({ jobs: z.array(importJob) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const channels = await connectedChannels(ctx);
        return ok({ jobs: await Promise.all(channels.map(({ id }) => loadImportJob(ctx, id))) });
      }),
  );

  http.get(
    '/api/remote-listings/status/:id',
    {
      config: { access: IMPORTERS, automatic: true },
      schema: {
        summary: "A channel's latest import",
        params: idParams,
        response: answers({ job: importJob }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { id } = await channelRow(ctx, request.params.id);
        return ok({ job: await loadImportJob(ctx, id) });
      }),
  );

  http.post(
    '/api/remote-listings/init-job/:id',
    {
      config: { access: IMPORTERS },
      schema: {
        summary: "Start importing a channel's listings",
        params: idParams,
        response: answers({ task }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await startImport(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/remote-listings/reprocess/:id',
    {
      config: { access: IMPORTERS },
      schema: {
        summary: "Match a channel's unlinked listings with today's products",
        params: idParams,
        response: answers({ task }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await startReprocessing(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/remote-listings/batch-process',
    {
      config: { access: IMPORTERS },
      bodyLimit: MAX_BATCH_BYTES,
      schema: {
        summary: 'Link many listings, each to a product or to a new one',
        body: z.strictObject({
          listings: z
            .array(decision)
            .min(1, 'Name at least one listing.')
            .max(MAX_DECISIONS, `A batch has at most ${MAX_DECISIONS} listings.`),
        }),
        response: answers({ task }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await startBatch(ctx, request.body.listings) }),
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
        body: overrides,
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
