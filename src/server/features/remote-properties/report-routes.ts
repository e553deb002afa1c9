import { z } from 'zod';
import { invalidField, notFound } from '../../../domain/refusal.ts';
import {
  listingReport,
  propertySchema,
  listingAddress,
} from '../../../domain/wire/remote-properties.ts';
import { idParams, idText, requiredText, text } from '../../../domain/wire/scalars.ts';
import { explained } from '../../connectors/channel-error.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { connectedChannels } from '../channels/queries.ts';
import { listingRow } from '../listings/queries.ts';
import { propertyClient } from './client.ts';
import { listingAt, placedListing } from './queries.ts';
import { freshReport, loadReport } from './reports.ts';
import { schemaFor } from './schemas.ts';

/** Whoever edits a listing must see what it has now. */
const VIEWERS = { anyOf: ['ListingReportView', 'ListingEdit'] } as const;
const REQUESTERS = { anyOf: ['ListingReportCreate', 'ListingEdit'] } as const;

const reportAnswer = answers(listingReport.shape);

export const propertyReportRoutes: Routes = (http, services) => {
  const path = '/api/product-listings/:id/remote-properties';

  http.get(
    path,
    {
      config: { access: VIEWERS, automatic: true },
      schema: {
        summary: "A listing's properties and issues, as last read from its channel",
        params: idParams,
        response: reportAnswer,
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok(await loadReport(ctx, await listingRow(ctx, request.params.id))),
      ),
  );

  http.get(
    `${path}/:pairing`,
    {
      config: { access: VIEWERS },
      schema: {
        summary: "One of a listing's earlier reports",
        params: idParams.extend({ pairing: idText }),
        response: reportAnswer,
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { id, pairing } = request.params;
        return ok(await loadReport(ctx, await listingRow(ctx, id), pairing));
      }),
  );

  http.get(
    `${path}/fresh`,
    {
      config: { access: REQUESTERS, csrf: true },
      schema: {
        summary: 'Read a listing from its channel now. Needs the CSRF header',
        params: idParams,
        response: reportAnswer,
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const placed = await read(services, actor, (ctx) => placedListing(ctx, request.params.id));
      await explained(() =>
        freshReport(services, placed, propertyClient(services, placed.channel)),
      );
      return ok(await read(services, actor, (ctx) => loadReport(ctx, placed.listing)));
    },
  );

  http.get(
    '/api/remote-properties/load-report/:channel/:locator',
    {
      config: { access: VIEWERS, automatic: true },
      schema: {
        summary: 'The newest report of the listing that a channel knows by this id',
        params: listingAddress,
        response: reportAnswer,
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok(await loadReport(ctx, await listingAt(ctx, request.params))),
      ),
  );

  http.get(
    '/api/remote-properties/update/schema',
    {
      config: { access: VIEWERS },
      schema: {
        summary: "The properties that a type of listing can have, by its platform's own schema",
        querystring: z.object({
          channel_type: text(50),
          listing_type: requiredText(200).describe("A report's productType"),
          channel: idText
            .optional()
            .describe('The channel to ask. Without it, the first of its type'),
        }),
        response: answers(propertySchema.shape),
      },
    },
    async (request) => {
      const { channel_type, listing_type, channel: wanted } = request.query;
      const { type, name, hasProperties } = connectorFor(channel_type);
      if (!hasProperties) throw invalidField('channel_type', `${name} has no listing properties.`);
      const channels = await read(services, actorOf(request), connectedChannels);
      const channel = channels.find(
        (each) => each.type === type && each.id === (wanted ?? each.id),
      );
      if (!channel) throw notFound('channel');
      return ok(await explained(() => schemaFor(services, channel, listing_type)));
    },
  );
};
