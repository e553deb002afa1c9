import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, identifier, prose, switchSetting } from '../fields.ts';
import { SquarespaceApi } from './api.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';

const settingsSchema = z.object({ apiKey: headerSafe, notifyCustomer: switchSetting });

/** One list for each permission that the key needs. */
const PERMISSION_PROBES = [
  '/1.0/commerce/orders',
  '/1.0/commerce/inventory',
  '/v2/commerce/products',
];

export const squarespace: Connector = {
  type: 'squarespace',
  name: 'Squarespace',
  description: 'A Squarespace site with a store.',
  hidden: false,
  // A refund may put units back on sale.
  movesStockLater: true,
  limitations: [
    'There are no webhooks, so an order takes up to a minute to arrive.',
    'Only physical products with a limited quantity are sent anything.',
    'A sale price wins over the price that is sent.',
  ],
  guide: [
    "In the site's settings, open Advanced, Developer API Keys. Not every plan has them.",
    'Generate a key that can read and write Orders, Inventory and Products.',
    'Enter the key here. Squarespace shows it only once.',
  ],
  settings: [
    {
      name: 'apiKey',
      kind: 'secret',
      label: 'API key',
      help: 'It lasts as long as the site is active.',
    },
    {
      name: 'notifyCustomer',
      kind: 'switch',
      preference: true,
      label: 'Have Squarespace mail the buyer when an order ships',
      help: '',
    },
  ],
  limits: { pushBatchSize: 50, pollOverlapMs: 5 * MINUTE_MS },

  // Squarespace gives webhooks to OAuth apps only, and not to a key.
  connect(given, tools) {
    const { apiKey, notifyCustomer } = parseInput(settingsSchema, given);
    const api = new SquarespaceApi(apiKey, tools);
    return {
      async test() {
        const { id, title = id } = await api.get(
          '/1.0/authorization/website',
          z.object({ id: identifier, title: prose(200) }),
        );
        for (const path of PERMISSION_PROBES) await api.get(path, z.unknown());
        return { id, name: title };
      },
      listListings: (cursor) => listListings(api, cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: (updates) => pushListings(api, updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment, notifyCustomer),
    };
  },
};
