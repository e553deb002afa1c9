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
import { idParams, requiredText } from '../../../domain/wire/scalars.ts';
import { explained } from '../../connectors/channel-error.ts';
import { CONNECTORS } from '../../connectors/registry.ts';
import { read, write } from '../../context.ts';
import { actorOf, refuseInDemo, type Access } from '../../http/access.ts';
import { readMultipart } from '../../http/multipart.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { MAX_LOGO_BYTES } from '../settings/logo.ts';
import { accountDeletionRoutes } from './account-deletion-routes.ts';
import { clientFor } from './client.ts';
import { createChannel, deleteChannel, updateChannel } from './commands.ts';
import { loadChannelDetail } from './detail.ts';
import { completeSignIn, loginUrl, redirectUrl } from './oauth.ts';
import { channelOperationRoutes } from './operation-routes.ts';
import { saveOwnLogo } from './own-logo.ts';
import { channelRow, connectedChannels, showChannel } from './queries.ts';
import { webhookRoutes } from './webhook-routes.ts';

const CHANNEL_MANAGERS: Access = {
  anyOf: ['ChannelConfig', 'ChannelCreate', 'OrderConfig', 'ShippingConfig'],
};

export const channelRoutes: Routes = (http, services) => {
  channelOperationRoutes(http, services);
  webhookRoutes(http, services);
  accountDeletionRoutes(http, services);

  function detailOf(request: FastifyRequest, id: number): Promise<ChannelDetail> {
    return read(services, actorOf(request), (ctx) => loadChannelDetail(services, ctx, id));
  }

  http.get(
    '/api/channel-types',
    {
      config: { access: CHANNEL_MANAGERS },
      schema: {
        summary: 'The platforms that can be connected, with their settings',
        response: answers({ types: z.array(channelType), redirectUrl: z.string() }),
      },
    },
    () =>
      ok({
        types: CONNECTORS.filter((connector) => !connector.hidden),
        redirectUrl: redirectUrl(services),
      }),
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
      const id = await updateChannel(services, actorOf(request), request.params.id, request.body);
      return ok({ channel: await detailOf(request, id) });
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
      const store = await explained(async () => clientFor(services, row).test?.());
      return ok({ data: { name: store?.name ?? row.name } });
    },
  );

  http.delete(
    '/api/channels/:id',
    {
      config: { access: 'ChannelDelete' },
      schema: {
        summary: 'Delete a channel without open orders. Its past orders stay',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deleteChannel(ctx, request.params.id));
      return ok({});
    },
  );

  http.get(
    '/api/channels/:id/oauth-login-url',
    {
      config: { access: 'ChannelConfig' },
      schema: {
        summary:
          'Where to sign in at the platform. It is good for 30 minutes, and for this user only',
        params: idParams,
        response: answers({ url: z.string() }),
      },
    },
    async (request) => ok({ url: await loginUrl(services, actorOf(request), request.params.id) }),
  );

  http.post(
    '/api/channels/:id/logo',
    {
      config: { access: 'ChannelConfig' },
      schema: {
        summary: "Give a channel's slips a logo of their own, as the file of a multipart body",
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      const body = request.isMultipart() ? await readMultipart(request, MAX_LOGO_BYTES) : undefined;
      await write(services, actorOf(request), (ctx) =>
        saveOwnLogo(ctx, request.params.id, body?.file?.content),
      );
      return ok({});
    },
  );

  http.post(
    '/api/channels/oauth',
    {
      config: { access: 'ChannelConfig' },
      schema: {
        summary: 'Complete a sign-in with the address that the platform sent the browser to',
        body: z.strictObject({ url: requiredText(5000) }),
        response: answers({ channel: channelDetail }),
      },
    },
    async (request) => {
      const id = await completeSignIn(services, actorOf(request), request.body.url);
      return ok({ channel: await detailOf(request, id) });
    },
  );
};
