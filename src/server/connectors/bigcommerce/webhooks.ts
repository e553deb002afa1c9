import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { id } from '../../../domain/wire/scalars.ts';
import { sameSecret } from '../../secrets.ts';
import type { ChannelClient, WebhookDelivery } from '../connector.ts';
import { jsonIn } from '../http.ts';
import { orNextPoll } from '../or-next-poll.ts';
import type { ConnectorTools } from '../tools.ts';
import { BigCommerceApi, type Credentials } from './api.ts';
import { fetchOrder } from './orders.ts';

const SCOPES = ['store/order/created', 'store/order/updated', 'store/order/statusUpdated'];
const KEY_HEADER = 'x-packhouse-key';

const hook = z.object({ id, scope: z.string() });
const aboutOrder = z.object({ data: z.object({ type: z.literal('order'), id }) });

export function webhooksOf(
  settings: Credentials & { clientSecret?: string },
  tools: ConnectorTools,
): NonNullable<ChannelClient['webhooks']> {
  const key = createHmac('sha256', settings.accessToken).update('webhooks').digest('hex');

  return {
    async subscribe(destination) {
      const api = new BigCommerceApi(settings, tools);
      const existing = await api.allOfV3('/v3/hooks', { destination }, hook);
      for (const scope of SCOPES) {
        const own = existing.find((each) => each.scope === scope);
        const wanted = { scope, destination, is_active: true, headers: { [KEY_HEADER]: key } };
        if (own) await api.call('PUT', `/v3/hooks/${own.id}`, z.object({}), wanted);
        else await api.call('POST', '/v3/hooks', z.object({}), wanted);
      }
    },

    /** A delivery only names its order, so a repeated one changes nothing. */
    async receive(delivery) {
      const { clientSecret } = settings;
      const isOurs = sameSecret(String(delivery.headers[KEY_HEADER]), key);
      if (!isOurs || (clientSecret !== undefined && !isSigned(delivery, clientSecret)))
        throw new Refusal('bad_signature', 'The signature is wrong.');
      const about = aboutOrder.safeParse(jsonIn(delivery.body.toString())).data;
      // Slow answers make BigCommerce pause its deliveries.
      const api = new BigCommerceApi(settings, tools, { waitsForQuota: false });
      return about ? orNextPoll(fetchOrder(api, about.data.id)) : [];
    },
  };
}

/** As in the Standard Webhooks specification. */
function isSigned({ headers, body }: WebhookDelivery, clientSecret: string): boolean {
  const expected = createHmac('sha256', clientSecret)
    .update(`${String(headers['webhook-id'])}.${String(headers['webhook-timestamp'])}.`)
    .update(body)
    .digest('base64');
  return String(headers['webhook-signature'])
    .split(' ')
    .some((signature) => sameSecret(signature, `v1,${expected}`));
}
