import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { explained } from '../../connectors/channel-error.ts';
import type { WebhookDelivery } from '../../connectors/connector.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import type { Services } from '../../services.ts';
import { clientFor } from './client.ts';
import { channelByToken } from './queries.ts';
import { storeOrders } from './store-orders.ts';

export const webhookRoutes: Routes = (root, services) => {
  // In a scope of its own, because signatures are over the exact bytes and JSON parsing loses them.
  void root.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => {
      parsed(null, body);
    });

    scope.post<{ Params: { token: string }; Body: Buffer | undefined }>(
      '/api/webhooks/:token',
      {
        config: { access: 'public', csrf: false },
        schema: {
          summary: "Where a channel reports its orders. The channel's signature is the credential",
          params: z.object({ token: z.string().regex(/^[\w-]+$/) }),
          response: answers({}),
        },
      },
      async ({ params, headers, body = Buffer.alloc(0) }) => {
        await receive(services, params.token, { headers, body });
        return ok({});
      },
    );
    done();
  });
};

/** Answers only after the orders are stored, so a channel that hears 200 need never send them again. */
async function receive(
  services: Services,
  token: string,
  delivery: WebhookDelivery,
): Promise<void> {
  const channel = await channelByToken(services.database.db, token);
  await explained(async () => {
    const webhooks = channel && clientFor(services, channel).webhooks;
    if (!webhooks) throw notFound('webhook address');
    // Refusing would make the platform drop the subscription. The first poll afterwards catches up.
    if (channel.paused === 0)
      await storeOrders(services, channel, await webhooks.receive(delivery));
  });
}
