import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { id } from '../../../domain/wire/scalars.ts';
import { sameSecret } from '../../secrets.ts';
import type { ChannelClient } from '../connector.ts';
import { jsonIn } from '../http.ts';
import { orNextPoll } from '../or-next-poll.ts';
import type { WooCommerceApi } from './api.ts';
import { fetchOrder } from './orders.ts';

const TOPICS = ['order.created', 'order.updated', 'order.deleted'];
/** Saving a webhook sends this, unsigned, and it must be answered with 200. */
const PING = /^webhook_id=\d+$/;

const webhook = z.object({ id, topic: z.string(), delivery_url: z.string() });

export function webhooksOf(
  api: WooCommerceApi,
  consumerSecret: string,
): NonNullable<ChannelClient['webhooks']> {
  // In hex, because the store decodes any HTML entity in a secret before it signs with it.
  const secret = createHmac('sha256', consumerSecret).update('webhooks').digest('hex');

  return {
    async subscribe(url) {
      const existing = await api.all('/webhooks', { status: 'all' }, webhook);
      for (const topic of TOPICS) {
        const own = existing.find((each) => each.topic === topic && each.delivery_url === url);
        // The store never shows a secret, so one that an earlier key left there is always replaced.
        const wanted = { name: 'Packhouse', status: 'active', topic, secret };
        if (own) await api.call('PUT', `/webhooks/${own.id}`, webhook, wanted);
        else await api.call('POST', '/webhooks', webhook, { ...wanted, delivery_url: url });
      }
    },

    /** Deliveries wait in the store's queue, so only the id is taken and the order is read as it is now. */
    async receive({ headers, body }) {
      if (PING.test(body.toString())) return [];
      const expected = createHmac('sha256', secret).update(body).digest('base64');
      if (!sameSecret(String(headers['x-wc-webhook-signature']), expected))
        throw new Refusal('bad_signature', 'The signature is wrong.');
      const about = z.object({ id }).safeParse(jsonIn(body.toString())).data;
      return about ? orNextPoll(fetchOrder(api, about.id)) : [];
    },
  };
}
