import { z } from 'zod';
import {
  editableListing,
  issue,
  listingAddress,
  propertyEdits,
  propertyUpdate,
} from '../../../domain/wire/remote-properties.ts';
import { idParams, idText, text } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { listingRow } from '../listings/queries.ts';
import { discardUpdate, saveDraft, sendUpdate, validateUpdate } from './commands.ts';
import { findListings, listingAt, loadUpdate } from './queries.ts';

export const propertyUpdateRoutes: Routes = (http, services) => {
  const path = '/api/remote-properties/update/:id';
  const config = { access: 'ListingEdit' } as const;

  http.get(
    '/api/remote-properties/listings/:channel',
    {
      config,
      schema: {
        summary: "Find up to 50 of a channel's listings by title, SKU or id",
        params: z.object({ channel: idText }),
        querystring: z.object({ search: text(200).default('') }),
        response: answers({ listings: z.array(editableListing) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ listings: await findListings(ctx, request.params.channel, request.query.search) }),
      ),
  );

  http.get(
    '/api/remote-properties/load-update/:channel/:locator',
    {
      config: { ...config, automatic: true },
      schema: {
        summary: "A listing's draft, or its last update and what came of it",
        params: listingAddress,
        response: answers(propertyUpdate.shape),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok(await loadUpdate(ctx, await listingAt(ctx, request.params))),
      ),
  );

  http.post(
    `${path}/validate`,
    {
      config,
      schema: {
        summary: 'Check edits without saving them. `message` and `field` give the first error',
        params: idParams,
        body: propertyEdits,
        response: answers({
          valid: z.boolean(),
          field: z.string().nullable(),
          issues: z.array(issue),
        }),
      },
    },
    async (request) => {
      const issues = await validateUpdate(
        services,
        actorOf(request),
        request.params.id,
        request.body,
      );
      const error = issues.find(({ severity }) => severity === 'error');
      return ok({ valid: !error, field: error?.field ?? null, issues }, error?.message);
    },
  );

  for (const [method, summary, store] of [
    ['PUT', "Save edits as the listing's draft", saveDraft],
    ['POST', 'Send edits to the channel. load-update tells what came of them', sendUpdate],
  ] as const) {
    http.route({
      method,
      url: path,
      config,
      schema: {
        summary,
        params: idParams,
        body: propertyEdits,
        response: answers(propertyUpdate.shape),
      },
      async handler(request) {
        const [actor, { id }] = [actorOf(request), request.params];
        await store(services, actor, id, request.body);
        return ok(
          await read(services, actor, async (ctx) => loadUpdate(ctx, await listingRow(ctx, id))),
        );
      },
    });
  }

  http.delete(
    path,
    {
      config,
      schema: { summary: "Discard a listing's draft", params: idParams, response: answers({}) },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => discardUpdate(ctx, request.params.id));
      return ok({});
    },
  );
};
