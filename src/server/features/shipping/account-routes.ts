import { z } from 'zod';
import { text } from '../../../domain/wire/scalars.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { PROVIDERS } from '../../postage/registry.ts';
import {
  completePostageSignIn,
  connectPostage,
  disconnectPostage,
  loadPostageAccount,
  postageLoginUrl,
  redirectUrl,
} from './connection.ts';
import { loadPresets } from './presets.ts';
import { ANY_SHIPPING } from './route-parts.ts';

export const postageAccountRoutes: Routes = (http, services) => {
  const configuring = { access: 'ShippingConfig', notInDemo: true } as const;

  http.get(
    '/api/shipping/account',
    {
      config: { access: ANY_SHIPPING },
      schema: {
        summary: 'The postage account, if one is connected, and the package presets',
        response: answers({
          account: wire.postageAccount.nullable(),
          presets: z.array(wire.packagePreset),
        }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ account: await loadPostageAccount(ctx), presets: await loadPresets(ctx) }),
      ),
  );

  http.get(
    '/api/configurations/stamps',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: 'The postage providers, and what connecting each takes',
        response: answers({
          config: z.object({ providers: z.array(wire.postageProvider), redirectUrl: z.string() }),
        }),
      },
    },
    () => ok({ config: { providers: [...PROVIDERS], redirectUrl: redirectUrl(services) } }),
  );

  http.post(
    '/api/shipping/account',
    {
      config: configuring,
      schema: {
        summary: 'Connect a postage account',
        body: z.strictObject({ provider: text(40), settings: z.record(text(40), text(2000)) }),
        response: answers({}),
      },
    },
    (request) => connectPostage(services, actorOf(request), request.body).then(() => ok({})),
  );

  http.get(
    '/api/shipping/account/oauth-login-url',
    {
      config: configuring,
      schema: {
        summary: 'Where to sign in at the postage provider',
        response: answers({ url: z.string() }),
      },
    },
    async (request) => ok({ url: await postageLoginUrl(services, actorOf(request)) }),
  );

  http.post(
    '/api/shipping/account/oauth',
    {
      config: configuring,
      schema: {
        summary: 'Finish signing in, with the address that the provider sent the browser to',
        body: z.strictObject({ url: text(8000) }),
        response: answers({}),
      },
    },
    (request) =>
      completePostageSignIn(services, actorOf(request), request.body.url).then(() => ok({})),
  );

  http.delete(
    '/api/shipping/account',
    {
      config: configuring,
      schema: { summary: 'Disconnect the postage account', response: answers({}) },
    },
    (request) => write(services, actorOf(request), disconnectPostage).then(() => ok({})),
  );
};
