import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { idParams, idText, text } from '../../../domain/wire/scalars.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { read, write } from '../../context.ts';
import { actorOf, type Access } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { PROVIDERS } from '../../postage/registry.ts';
import { explained } from '../channels/connection.ts';
import {
  completePostageSignIn,
  connectPostage,
  disconnectPostage,
  loadPostageAccount,
  postageLoginUrl,
  redirectUrl,
  saveAutoBuy,
} from './connection.ts';
import { checkAgain, decidePayment } from './decide.ts';
import { addFunds } from './funds.ts';
import { inDollars, openPostage } from './postage.ts';
import { loadPresets, savePresets } from './presets.ts';
import { loadPayments } from './statement.ts';

const ANY_SHIPPING: Access = { anyOf: ['ShippingView', 'ShippingCreate', 'ShippingConfig'] };

const connectionRoutes: Routes = (http, services) => {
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

const settingRoutes: Routes = (http, services) => {
  http.put(
    '/api/shipping/auto-buy',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: 'Set the rule for automatic top-ups, or switch them off with null',
        body: z.strictObject({ rule: wire.autoBuyRule.nullable() }),
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => saveAutoBuy(ctx, request.body.rule));
      return ok({});
    },
  );

  http.put(
    '/api/shipping/presets',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: 'Replace the package presets. The first is the default',
        body: z.strictObject({ presets: z.array(wire.packagePreset).max(50) }),
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => savePresets(ctx, request.body.presets));
      return ok({});
    },
  );

  http.get(
    '/api/shipping/rate-types',
    {
      config: { access: ANY_SHIPPING },
      schema: {
        summary: "The provider's services, and the carrier's own boxes and envelopes",
        response: answers(wire.rateTypes.shape),
      },
    },
    async (request) => {
      const { client } = await openPostage(services, actorOf(request).accountId);
      return ok(await explained(client.rateTypes));
    },
  );
};

const moneyRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/balance',
    {
      config: { access: ANY_SHIPPING },
      schema: {
        summary: 'The postage balance in US dollars, as the provider has it now',
        response: answers({ balance: z.string(), autoBuy: z.boolean() }),
      },
    },
    async (request) => {
      const { account, client } = await openPostage(services, actorOf(request).accountId);
      const balance = formatMoney(await explained(client.balance));
      return ok({ balance, autoBuy: account.auto_buy !== null });
    },
  );

  http.post(
    '/api/shipping/balance',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: "Add funds from the provider's payment method. One key adds them once",
        body: z.strictObject({ amount: wire.topUpAmount, key: z.guid().optional() }),
        response: answers({}),
      },
    },
    async (request) => {
      await addFunds(services, actorOf(request), request.body);
      return ok({}, `Added ${inDollars(request.body.amount)} to the postage balance.`);
    },
  );

  http.get(
    '/api/shipping/payments',
    {
      config: { access: { anyOf: ['ShippingView', 'ShippingConfig'] } },
      schema: {
        summary: 'The statement of labels, top-ups and refunds, the newest first',
        querystring: z.object({ cursor: idText.optional() }),
        response: answers({ payments: pageOf(wire.payment), unsettled: z.array(wire.payment) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({
          payments: toPage(await loadPayments(ctx, request.query)),
          unsettled: await loadPayments(ctx, { unsettled: true }),
        }),
      ),
  );

  http.put(
    '/api/shipping/payments/:id',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: 'Say whether a payment in doubt, or a pending refund, went through',
        params: idParams,
        body: z.strictObject({ happened: z.boolean(), trackingNumber: text(100).optional() }),
        response: answers({}),
      },
    },
    async (request) => {
      const { params, body } = request;
      await write(services, actorOf(request), (ctx) => decidePayment(ctx, params.id, body));
      return ok({});
    },
  );

  http.post(
    '/api/shipping/payments/:id/check',
    {
      config: { access: 'ShippingConfig' },
      schema: {
        summary: 'Ask the provider again about a payment in doubt',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => checkAgain(ctx, request.params.id));
      return ok({});
    },
  );
};

export const POSTAGE_ROUTES = [connectionRoutes, settingRoutes, moneyRoutes];
