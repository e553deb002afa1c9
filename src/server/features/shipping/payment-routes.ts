import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { idParams, idText, text } from '../../../domain/wire/scalars.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { checkAgain, decidePayment } from './decide.ts';
import { addFunds } from './funds.ts';
import { inDollars, openPostage } from './postage.ts';
import { ANY_SHIPPING } from './route-parts.ts';
import { loadPayments } from './statement.ts';

export const paymentRoutes: Routes = (http, services) => {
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
