import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { sameSecret } from '../../secrets.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { ChannelClient, ChannelOrder } from '../connector.ts';
import { jsonIn } from '../http.ts';
import { orNextPoll } from '../or-next-poll.ts';
import { listOf, SQUARE_VERSION, type SquareApi } from './api.ts';

const PATH = '/webhooks/subscriptions';
const EVENTS = ['order.created', 'order.updated', 'order.fulfillment.updated'];
const SIGNING = 'webhook-signing';

interface Signing {
  url: string;
  key: string;
}

const listed = z.object({
  subscriptions: listOf(z.object({ id: z.string(), notification_url: z.string() })),
});
const withKey = z.object({ subscription: z.object({ signature_key: z.string() }) });

export const orderEvent = z.object({
  type: z.enum(EVENTS),
  data: z.object({ id: z.string() }),
});

export function webhooksOf(
  api: SquareApi,
  fetchOrder: (id: string) => Promise<ChannelOrder[]>,
): NonNullable<ChannelClient['webhooks']> {
  const { secrets } = api.tools;
  return {
    async subscribe(url) {
      try {
        const signing: Signing = { url, key: await signatureKeyFor(api, url) };
        await secrets.set(SIGNING, JSON.stringify(signing));
      } catch (error) {
        // Only an application's own token may subscribe. Any other can still poll.
        throw isFault(error, 'credentials') ? new ChannelError('refused', error.message) : error;
      }
    },

    /** An event names an order, which is read as it is now. So one that comes twice or late does no harm. */
    async receive({ headers, body }) {
      const signing = JSON.parse((await secrets.get(SIGNING)) ?? 'null') as Signing | null;
      // Square signs the address that it was given, which a proxy may have changed on the way.
      const expected =
        signing &&
        createHmac('sha256', signing.key).update(signing.url).update(body).digest('base64');
      if (!expected || !sameSecret(String(headers['x-square-hmacsha256-signature']), expected))
        throw new Refusal('bad_signature', 'The signature is wrong.');
      const event = orderEvent.safeParse(jsonIn(body.toString())).data;
      return event ? orNextPoll(fetchOrder(event.data.id)) : [];
    },
  };
}

/** Makes the subscription, or switches it on again. */
async function signatureKeyFor(api: SquareApi, notification_url: string): Promise<string> {
  const subscription = {
    name: 'Packhouse',
    enabled: true,
    event_types: EVENTS,
    api_version: SQUARE_VERSION,
    notification_url,
  };
  const { subscriptions } = await api.call('GET', `${PATH}?include_disabled=true`, listed);
  const own = subscriptions.find((each) => each.notification_url === notification_url);
  if (!own)
    return (await api.call('POST', PATH, withKey, { subscription })).subscription.signature_key;

  const path = `${PATH}/${encodeURIComponent(own.id)}`;
  await api.call('PUT', path, z.object({}), { subscription });
  return (await api.call('GET', path, withKey)).subscription.signature_key;
}
