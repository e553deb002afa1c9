import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  channel,
  channelChanges,
  channelDetail,
  channelType,
  newChannel,
  type ChannelDetail,
} from '../../../domain/wire/channel.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { CONNECTORS } from '../../connectors/registry.ts';
import { read } from '../../context.ts';
import { actorOf, refuseInDemo, type Access } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { clientFor, settingsOf } from './client.ts';
import { createChannel, testConnection, updateChannel } from './commands.ts';
import { channelRow, connectedChannels, showChannel, showChannelDetail } from './queries.ts';

const CHANNEL_MANAGERS: Access = {
  anyOf: ['ChannelConfig', 'ChannelCreate', 'OrderConfig', 'ShippingConfig'],
};

export const channelRoutes: Routes = (http, services) => {
  function detailOf(request: FastifyRequest, id: number): Promise<ChannelDetail> {
    return read(services, actorOf(request), async (ctx) => {
      const row = await channelRow(ctx, id);
      return showChannelDetail(ctx, row, settingsOf(services.vault, row) ?? {});
    });
  }

  http.get(
    '/api/channel-types',
    {
      config: { access: CHANNEL_MANAGERS },
      schema: {
        summary: 'The platforms that can be connected, with their settings',
        response: answers({ types: z.array(channelType) }),
      },
    },
    () => ok({ types: CONNECTORS.filter((connector) => !connector.hidden) }),
  );

  http.get(
    '/api/channels',
    {
      config: { access: 'member' },
      schema: {
        summary: 'The connected channels',
        response: answers({ channels: z.array(channel) }),
      },
    },
    async (request) =>
      ok({
        channels: (await read(services, actorOf(request), connectedChannels)).map(showChannel),
      }),
  );

  http.post(
    '/api/channels',
    {
      config: { access: 'ChannelCreate' },
      schema: {
        summary: 'Connect a channel, if it accepts the settings',
        body: newChannel,
        response: answers({ channel: channelDetail }),
      },
    },
    async (request) => {
      refuseInDemo(request);
      const id = await createChannel(services, actorOf(request), request.body);
      return ok({ channel: await detailOf(request, id) });
    },
  );

  http.get(
    '/api/channels/:id',
    {
      config: { access: CHANNEL_MANAGERS, automatic: true },
      schema: {
        summary: 'One channel, without its secrets',
        params: idParams,
        response: answers({ channel: channelDetail }),
      },
    },
    async (request) => ok({ channel: await detailOf(request, request.params.id) }),
  );

  http.put(
    '/api/channels/:id',
    {
      config: { access: 'ChannelConfig' },
      schema: {
        summary: 'Change a channel. Settings that are left out stay as they are',
        params: idParams,
        body: channelChanges,
        response: answers({ channel: channelDetail }),
      },
    },
    async (request) => {
      if (request.body.settings) refuseInDemo(request);
      await updateChannel(services, actorOf(request), request.params.id, request.body);
      return ok({ channel: await detailOf(request, request.params.id) });
    },
  );

  http.get(
    '/api/channels/:id/test',
    {
      config: { access: 'ChannelConfig' },
      schema: {
        summary: 'Check that the channel answers',
        params: idParams,
        response: answers({ data: z.object({ name: z.string() }) }),
      },
    },
    async (request) => {
      const row = await read(services, actorOf(request), (ctx) =>
        channelRow(ctx, request.params.id),
      );
      return ok({ data: { name: await testConnection(() => clientFor(services, row)) } });
    },
  );
};
