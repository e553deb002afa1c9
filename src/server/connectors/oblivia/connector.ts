import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import { isLoopback } from '../../loopback.ts';
import type {
  ChannelClient,
  ChannelOrder,
  Connector,
  Settings,
  WebhookDelivery,
} from '../connector.ts';
import { headerSafe } from '../fields.ts';
import { callJson, plainError, withQuery, type Platform } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { ConnectorTools } from '../tools.ts';
import { toListing, toOrder } from './mapping.ts';
import * as protocol from './protocol.ts';
import { isSigned, signatureHeaders, WEBHOOK_TARGET } from './signature.ts';

const STORE: Platform = { name: 'The store', reasonIn: plainError };

const settingsSchema = z.object({
  storeUrl: requiredText(500)
    .pipe(
      z.url({ protocol: /^https?$/, error: 'Give an address such as https://shop.example.com.' }),
    )
    .transform((text) => new URL(text))
    .refine(
      (url) => url.protocol === 'https:' || isLoopback(url.hostname),
      'Use https, unless the store runs on this machine.',
    ),
  accessKey: headerSafe,
  accessToken: headerSafe,
  signingKey: requiredText(500),
});

export const oblivia: Connector = {
  type: 'oblivia',
  name: 'Oblivia',
  description: 'Any storefront that speaks the open Oblivia protocol.',
  hidden: false,
  linksByHand: true,
  canMove: true,
  limitations: [],
  guide: [
    'Have your storefront implement the Oblivia protocol, which the manual describes.',
    'In the storefront, make an access key, an access token and a signing key for Packhouse.',
  ],
  settings: [
    {
      name: 'storeUrl',
      kind: 'url',
      label: 'Store address',
      help: 'Such as https://shop.example.com',
    },
    {
      name: 'accessKey',
      kind: 'text',
      label: 'Access key',
      help: 'The name that the store knows Packhouse by.',
    },
    {
      name: 'accessToken',
      kind: 'secret',
      label: 'Access token',
      help: 'The password that goes with the access key.',
    },
    {
      name: 'signingKey',
      kind: 'secret',
      label: 'Signing key',
      help: 'Both sides sign every message with it.',
    },
  ],
  limits: { pushBatchSize: protocol.MAX_BATCH, pollOverlapMs: 5 * MINUTE_MS },
  connect,
};

function connect(given: Settings, { fetch, clock }: ConnectorTools): ChannelClient {
  const { storeUrl, accessKey, accessToken, signingKey } = parseInput(settingsSchema, given);
  const base = `${storeUrl.origin}${storeUrl.pathname.replace(/\/+$/, '')}${protocol.BASE_PATH}`;

  function call<Schema extends z.ZodType>(
    method: string,
    path: string,
    answer: Schema,
    payload?: object,
  ): Promise<z.output<Schema>> {
    const body = payload && JSON.stringify(payload);
    const headers = {
      authorization: `Bearer ${accessToken}`,
      'x-oblivia-key': accessKey,
      ...(body && { 'content-type': 'application/json' }),
      ...signatureHeaders(signingKey, { target: `${method} ${path}`, body: body ?? '' }, clock()),
    };
    return callJson(STORE, () => fetch(base + path, { method, headers, body }), answer);
  }

  function receive({ headers, body }: WebhookDelivery): ChannelOrder[] {
    if (!isSigned(signingKey, { target: WEBHOOK_TARGET, body }, headers, clock())) {
      throw new Refusal(
        'bad_signature',
        'The signature is wrong, or its timestamp is over five minutes off.',
      );
    }
    return [toOrder(parseInput(protocol.webhook, parseJson(body)).order)];
  }

  return {
    test: async () => ({ id: base, name: (await call('GET', '/store', protocol.store)).name }),

    async listListings(cursor) {
      const page = await call('GET', withQuery('/listings', { cursor }), protocol.listingPage);
      return { ...readEach(page.listings, protocol.listing, toListing), next: page.next_cursor };
    },

    async listOrders(since, cursor) {
      const page = await call(
        'GET',
        withQuery('/orders', { updated_since: since, cursor }),
        protocol.orderPage,
      );
      return {
        ...readEach(page.orders, protocol.order, toOrder),
        next: page.next_cursor,
        asOf: page.as_of,
      };
    },

    async pushListings(changes) {
      const updates = changes.map(({ locator, quantity, price }) => ({
        id: locator,
        quantity,
        price: price === undefined ? undefined : formatMoney(price),
      }));
      const { results } = await call('POST', '/listings/batch', protocol.batchAnswer, { updates });
      return changes.flatMap(({ locator }) => {
        const result = results.find(({ id }) => id === locator);
        const error = result ? result.error : 'The store gave no result for this listing.';
        return error === undefined ? [] : [{ locator, error }];
      });
    },

    async confirmShipment({ externalId, shippedAt, tracking }) {
      const path = `/orders/${encodeURIComponent(externalId).replaceAll("'", '%27')}/shipment`;
      await call('PUT', path, z.object({}), { shipped_at: shippedAt, tracking });
    },

    webhooks: {
      isLocal: isLoopback(storeUrl.hostname),
      async subscribe(url) {
        await call('PUT', '/webhook', z.object({}), { url });
      },
      receive: (delivery) => Promise.resolve(delivery).then(receive),
    },
  };
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw invalidField('body', 'This is not JSON.');
  }
}
