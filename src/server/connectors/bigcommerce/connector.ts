import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe } from '../fields.ts';
import { BigCommerceApi } from './api.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';
import { locationId, testStore } from './store.ts';
import { webhooksOf } from './webhooks.ts';

const settingsSchema = z.object({
  storeHash: requiredText(200)
    .transform((text) => /\/stores\/([^/]+)/.exec(text)?.[1] ?? text)
    .pipe(
      z
        .string()
        .regex(/^[a-z0-9]+$/, 'Give the API path, or the letters and digits after /stores/ in it.'),
    ),
  accessToken: headerSafe,
  clientSecret: headerSafe.optional(),
  location: requiredText(200).optional(),
});

export const bigcommerce: Connector = {
  type: 'bigcommerce',
  name: 'BigCommerce',
  description: 'A BigCommerce store, through an API account of its own.',
  hidden: false,
  movesStockLater: true,
  limitations: [
    "Only one location's stock is kept.",
    'Digital products, untracked ones and variants that share one quantity are sent nothing.',
    'Price lists and sale prices win over the price that is sent.',
  ],
  guide: [
    "As the store's owner, open Settings, Store-level API accounts, and create an account with a V2/V3 API token.",
    'Let it modify Orders, Products and Store inventory, and read Store locations and Information & settings.',
    'Enter its API path and access token here. BigCommerce shows the token only once.',
  ],
  settings: [
    {
      name: 'storeHash',
      kind: 'text',
      label: 'API path',
      help: 'Such as https://api.bigcommerce.com/stores/abc123/v3/, or only the store hash in it.',
    },
    { name: 'accessToken', kind: 'secret', label: 'Access token', help: '' },
    {
      name: 'clientSecret',
      kind: 'secret',
      optional: true,
      label: 'Client secret',
      help: "With it, webhooks must also carry BigCommerce's signature.",
    },
    {
      name: 'location',
      kind: 'text',
      optional: true,
      preference: true,
      label: 'Location',
      help: 'The name of the one whose stock Packhouse keeps, if the store has several.',
    },
  ],
  limits: { pushBatchSize: 50, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new BigCommerceApi(settings, tools);
    const location = (): Promise<number> => locationId(api, settings.location);
    return {
      test: () => testStore(api, settings.location),
      listListings: async (cursor) => listListings(api, await location(), cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: async (updates) => pushListings(api, await location(), updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      webhooks: webhooksOf(settings, tools),
    };
  },
};
