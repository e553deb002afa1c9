import { z } from 'zod';
import { address } from '../../../domain/wire/order.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { read, requirePermission, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { correctAddress, requireRevision } from '../orders/update.ts';
import { checkAddress, recipientOf } from './addresses.ts';
import { liveLabels } from './labels.ts';
import { orderToShip } from './parcel.ts';
import { openPostage } from './postage.ts';
import { BUYS_LABELS, orderParams } from './route-parts.ts';

export const addressRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/:order/addresses',
    {
      config: BUYS_LABELS,
      schema: {
        summary: "Check an order's address, and list the provider's candidates. Needs PiiView",
        params: orderParams,
        response: answers({ original: address, check: wire.addressCheck }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      requirePermission({ actor }, 'PiiView');
      const { original, country } = await read(services, actor, async (ctx) => ({
        original: recipientOf(await orderToShip(ctx, request.params.order)),
        country: (await loadConfig(ctx)).country,
      }));
      const { client } = await openPostage(services, actor.accountId);
      return ok({ original, check: await checkAddress(client, original, country) });
    },
  );

  http.post(
    '/api/shipping/:order/addresses',
    {
      config: BUYS_LABELS,
      schema: {
        summary: "Make a candidate or a correction the order's address. Needs PiiView",
        params: orderParams,
        body: z.strictObject({ address: address.strict(), revision: z.int().optional() }),
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), async (ctx) => {
        const order = await orderToShip(ctx, request.params.order);
        requireRevision(order, request.body.revision);
        const isLabelled = (await liveLabels(ctx, [order.id])).length > 0;
        await correctAddress(ctx, order, request.body.address, { holdsPacked: isLabelled });
      });
      return ok({});
    },
  );

  http.post(
    '/api/shipping/address-validate',
    {
      config: BUYS_LABELS,
      schema: {
        summary: "Check any address, and list the provider's candidates",
        body: address.strict(),
        response: answers({ check: wire.addressCheck }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const { client } = await openPostage(services, actor.accountId);
      const { country } = await read(services, actor, loadConfig);
      return ok({ check: await checkAddress(client, request.body, country) });
    },
  );
};
