import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { sameSecret } from '../../secrets.ts';
import type { ChannelClient } from '../connector.ts';
import { jsonIn } from '../http.ts';
import { orNextPoll } from '../or-next-poll.ts';
import { outcome, refuseOn, type ShopifyApi } from './api.ts';
import { fetchOrder } from './orders.ts';

const TOPICS = ['ORDERS_CREATE', 'ORDERS_UPDATED', 'ORDERS_CANCELLED'];

const SUBSCRIPTIONS = `query Subscriptions($uri: String) {
  webhookSubscriptions(first: 50, uri: $uri) { nodes { topic } }
}`;

const SUBSCRIBE = `mutation Subscribe($topic: WebhookSubscriptionTopic!, $uri: String!) {
  result: webhookSubscriptionCreate(topic: $topic, webhookSubscription: { uri: $uri }) { userErrors { message } }
}`;

const aboutOrder = z.object({
  admin_graphql_api_id: z.string().startsWith('gid://shopify/Order/'),
});

export function webhooksOf(
  api: ShopifyApi,
  clientSecret: string,
): NonNullable<ChannelClient['webhooks']> {
  return {
    async subscribe(uri) {
      const existing = z.object({
        webhookSubscriptions: z.object({ nodes: z.array(z.object({ topic: z.string() })) }),
      });
      const { nodes } = (await api.run(SUBSCRIPTIONS, { uri }, existing)).webhookSubscriptions;
      for (const topic of TOPICS.filter((wanted) => !nodes.some((each) => each.topic === wanted)))
        refuseOn(await api.run(SUBSCRIBE, { topic, uri }, outcome));
    },

    /** A retried delivery has its first payload, so only the id is taken and the order is read as it is now. */
    async receive({ headers, body }) {
      const expected = createHmac('sha256', clientSecret).update(body).digest('base64');
      if (!sameSecret(String(headers['x-shopify-hmac-sha256']), expected))
        throw new Refusal('bad_signature', 'The signature is wrong.');
      const id = aboutOrder.safeParse(jsonIn(body.toString())).data?.admin_graphql_api_id;
      return id === undefined ? [] : orNextPoll(fetchOrder(api, id));
    },
  };
}
