import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, switchSetting } from '../fields.ts';
import { WooCommerceApi } from './api.ts';
import { AUTHENTICATIONS } from './authentication.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';
import { webhooksOf } from './webhooks.ts';

const settingsSchema = z.object({
  storeUrl: requiredText(500)
    .pipe(
      z.url({ protocol: /^https$/, error: 'Give an address such as https://shop.example.com.' }),
    )
    .transform((text) => {
      const { origin, pathname } = new URL(text);
      return origin + pathname.replace(/\/(wp-(admin|json)(\/.*)?)?$/, '');
    }),
  consumerKey: headerSafe.startsWith('ck_', 'A consumer key begins with ck_.'),
  consumerSecret: headerSafe.startsWith('cs_', 'A consumer secret begins with cs_.'),
  authentication: z.enum(AUTHENTICATIONS).default('header'),
  plainPermalinks: switchSetting,
});

export const woocommerce: Connector = {
  type: 'woocommerce',
  name: 'WooCommerce',
  description: 'A WordPress site that sells with WooCommerce.',
  hidden: false,
  canMove: true,
  movesStockLater: true,
  limitations: [
    'An order has no place for tracking, so the buyer gets it as a note.',
    "Products whose stock is not tracked, and variations that share their product's, are sent nothing.",
    'A sale price wins over the price that is sent.',
  ],
  guide: [
    'In WordPress, open WooCommerce, Settings, Advanced, REST API, and choose Add key.',
    'Choose a user who manages the store and the Read/Write permission, then generate the key.',
    'Enter the consumer key and secret here. WooCommerce shows them only once.',
  ],
  settings: [
    {
      name: 'storeUrl',
      kind: 'url',
      label: 'Store address',
      help: 'Such as https://shop.example.com',
    },
    { name: 'consumerKey', kind: 'secret', label: 'Consumer key', help: 'It begins with ck_.' },
    {
      name: 'consumerSecret',
      kind: 'secret',
      label: 'Consumer secret',
      help: 'It begins with cs_.',
    },
    {
      name: 'authentication',
      kind: 'choice',
      label: 'Send the keys',
      help: "Change this only if the right keys are refused. In the address, they may end up in your host's logs.",
      options: [
        { value: 'header', label: 'In a header, as usual' },
        { value: 'query', label: 'In the address, if the host drops headers' },
        { value: 'signature', label: 'As a signature, if a proxy hides HTTPS' },
      ],
    },
    {
      name: 'plainPermalinks',
      kind: 'switch',
      label: 'The site has plain permalinks',
      help: 'See Settings, Permalinks in WordPress.',
    },
  ],
  // The store takes 100 at once, but a small host may need a second for each.
  limits: { pushBatchSize: 20, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new WooCommerceApi(settings, tools);
    return {
      async test() {
        await api.page('/orders', { page: 1, per_page: 1 }, z.unknown());
        // This changes nothing, and a key that can only read is refused.
        await api.call('POST', '/products/batch', z.unknown(), { update: [] });
        const name = settings.storeUrl.replace(/^https:\/\/(www\.)?/, '');
        return { id: name, name };
      },
      listListings: (cursor) => listListings(api, cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: (updates) => pushListings(api, updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      webhooks: webhooksOf(api, settings.consumerSecret),
    };
  },
};
