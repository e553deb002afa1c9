import { z } from 'zod';
import * as wire from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import { write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { saveAutoBuy } from './connection.ts';
import { openPostage } from './postage.ts';
import { savePresets } from './presets.ts';
import { ANY_SHIPPING } from './route-parts.ts';

export const postageSettingRoutes: Routes = (http, services) => {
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
        body: z.strictObject({
          presets: z.array(wire.packagePreset).max(50),
          before: z
            .array(wire.packagePreset)
            .max(50)
            .describe('The presets as last read. If they have changed since, nothing is saved')
            .optional(),
        }),
        response: answers({}),
      },
    },
    async (request) => {
      const { presets, before } = request.body;
      await write(services, actorOf(request), (ctx) => savePresets(ctx, presets, before));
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
