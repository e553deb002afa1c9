import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, switchSetting } from '../fields.ts';
import { ShopifyApi } from './api.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';
import { locationId, SCOPES, testStore } from './store.ts';
import { webhooksOf } from './webhooks.ts';

const settingsSchema = z
  .object({
    shopDomain: requiredText(200)
      .transform(
        (text) =>
          text
            .toLowerCase()
            .replace(/^https:\/\//, '')
            .split('/')[0],
      )
      .pipe(
        z
          .string()
          .regex(
            /^[a-z0-9][a-z0-9-]*\.myshopify\.com$/,
            'Give the address that ends in .myshopify.com.',
          ),
      ),
    clientId: headerSafe.optional(),
    clientSecret: headerSafe.optional(),
    accessToken: headerSafe.optional(),
    location: requiredText(200).optional(),
    notifyCustomer: switchSetting,
  })
  .refine(({ accessToken, clientId, clientSecret }) => accessToken ?? (clientId && clientSecret), {
    path: ['clientSecret'],
    error: "Give the app's client ID and secret, or an access token.",
  });

export const shopify: Connector = {
  type: 'shopify',
  name: 'Shopify',
  description: 'A Shopify store, through an app of your own.',
  hidden: false,
  limitations: [
    "Only one location's stock is kept.",
    'Bundles, and variants whose quantity is not tracked, are sent nothing.',
  ],
  guide: [
    "In Shopify's Dev Dashboard, create an app in the organisation that owns the store.",
    `Release a version with these scopes: ${SCOPES.join(', ')}.`,
    "Install the app on the store, and enter the client ID and secret from the app's settings.",
  ],
  settings: [
    {
      name: 'shopDomain',
      kind: 'url',
      label: 'Store address',
      help: 'Such as my-shop.myshopify.com',
    },
    { name: 'clientId', kind: 'text', optional: true, label: 'Client ID', help: '' },
    {
      name: 'clientSecret',
      kind: 'secret',
      optional: true,
      label: 'Client secret',
      help: 'It also proves that webhooks come from Shopify.',
    },
    {
      name: 'accessToken',
      kind: 'secret',
      optional: true,
      label: 'Access token',
      help: 'Instead of a client ID, for a custom app made before 2026. It begins with shpat_.',
    },
    {
      name: 'location',
      kind: 'text',
      optional: true,
      preference: true,
      label: 'Location',
      help: 'The name of the one whose stock Packhouse keeps, if several ship online orders.',
    },
    {
      name: 'notifyCustomer',
      kind: 'switch',
      preference: true,
      label: 'Have Shopify mail the buyer when an order ships',
      help: '',
    },
  ],
  limits: { pushBatchSize: 100, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new ShopifyApi(settings, tools);
    const location = (): Promise<string> => locationId(api, settings.location);
    return {
      test: () => testStore(api, settings.location),
      listListings: async (cursor) => listListings(api, await location(), cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: async (updates) => pushListings(api, await location(), updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment, settings.notifyCustomer),
      webhooks:
        settings.clientSecret === undefined ? undefined : webhooksOf(api, settings.clientSecret),
    };
  },
};
