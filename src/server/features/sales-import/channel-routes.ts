import { z } from 'zod';
import { channelHistory, metricsChannel, metricsChannelName } from '../../../domain/wire/import.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import {
  deleteMetricsChannel,
  loadMetricsChannel,
  metricsChannels,
  renameMetricsChannel,
} from './channels.ts';

const PATH = '/api/metrics-channels';
export const SEES_HISTORY = { anyOf: ['MetricsCreate', 'MetricsDelete'] } as const;

export const metricsChannelRoutes: Routes = (http, services) => {
  http.get(
    PATH,
    {
      config: { access: SEES_HISTORY },
      schema: {
        summary: 'The channels that hold imported sales history',
        response: answers({ channels: z.array(metricsChannel) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => ok({ channels: await metricsChannels(ctx) })),
  );

  http.get(
    `${PATH}/:id`,
    {
      config: { access: SEES_HISTORY },
      schema: {
        summary:
          "A metrics channel's sales by month, its best sellers, and the items that match no product",
        params: idParams,
        response: answers(channelHistory.shape),
      },
    },
    async (request, reply) => {
      const actor = actorOf(request);
      const { id } = await read(services, actor, (ctx) =>
        loadMetricsChannel(ctx, request.params.id),
      );
      const json = await services.heavyReads.run('channelHistory', actor, { id });
      return reply.type('application/json; charset=utf-8').send(json as never);
    },
  );

  http.put(
    `${PATH}/:id`,
    {
      config: { access: 'MetricsCreate' },
      schema: {
        summary: 'Rename a metrics channel',
        params: idParams,
        body: z.strictObject({ name: metricsChannelName }),
        response: answers({ channel: metricsChannel }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ channel: await renameMetricsChannel(ctx, request.params.id, request.body.name) }),
      ),
  );

  http.delete(
    `${PATH}/:id`,
    {
      config: { access: 'MetricsDelete' },
      schema: {
        summary: 'Delete a metrics channel that has no imports',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) =>
        deleteMetricsChannel(ctx, request.params.id),
      );
      return ok({});
    },
  );
};
