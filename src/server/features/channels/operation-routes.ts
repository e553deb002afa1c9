import { z } from 'zod';
import { logEntry, pushPreview } from '../../../domain/wire/channel.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write, type WriteContext } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { syncNow } from './commands.ts';
import { repairDrift } from './drift.ts';
import { loadLog } from './health.ts';
import { confirmLargeChange } from './large-changes.ts';
import { hasDrifted, isDue, previewOf } from './preview.ts';
import { channelRow } from './queries.ts';
import { sweepNow } from './sweep.ts';

const ACTIONS: [name: string, summary: string, (ctx: WriteContext, id: number) => Promise<void>][] =
  [
    ['sync', 'Fetch orders now, and send again whatever waits or was refused', syncNow],
    ['check', "Fetch the last week's orders, and compare the live listings with ours", sweepNow],
    ['repair', 'Send our figures again to the listings that were seen to differ', repairDrift],
    ['confirm', 'Let a large change that is waiting go to the channel', confirmLargeChange],
  ];

/** Watching a channel and stepping in. */
export const channelOperationRoutes: Routes = (http, services) => {
  const config = { access: 'ChannelConfig' } as const;

  for (const [name, summary, act] of ACTIONS) {
    http.post(
      `/api/channels/:id/${name}`,
      { config, schema: { summary, params: idParams, response: answers({}) } },
      async (request) => {
        await write(services, actorOf(request), (ctx) => act(ctx, request.params.id));
        return ok({});
      },
    );
  }

  http.get(
    '/api/channels/:id/preview',
    {
      config,
      schema: {
        summary:
          'What sending would change: for the listings that are due, or those that have drifted',
        params: idParams,
        querystring: z.object({
          of: z.enum(['due', 'drifted']).default('due'),
          examples: idText.default(50).describe('How many of the listings to give'),
        }),
        response: answers({ preview: pushPreview }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { id } = await channelRow(ctx, request.params.id);
        return ok({
          preview: await previewOf(
            ctx,
            id,
            request.query.of === 'due' ? isDue : hasDrifted,
            request.query.examples,
          ),
        });
      }),
  );

  http.get(
    '/api/channels/:id/log',
    {
      config: { ...config, automatic: true },
      schema: {
        summary: "A channel's last 200 events, newest first",
        params: idParams,
        response: answers({ log: z.array(logEntry) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ log: await loadLog(ctx, (await channelRow(ctx, request.params.id)).id) }),
      ),
  );
};
