import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, text } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { Connector, Store } from '../connector.ts';
import { headerSafe, prose, switchSetting } from '../fields.ts';
import { AmazonApi } from './api.ts';
import { listListings } from './listings.ts';
import { COUNTRIES, MARKETPLACES } from './marketplaces.ts';
import { listOrders } from './orders.ts';
import { amazonProperties } from './properties.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';

const settingsSchema = z.object({
  country: z.enum(COUNTRIES, `Choose one of ${COUNTRIES.join(', ')}.`).default('US'),
  merchantId: headerSafe,
  lwaClientId: headerSafe,
  lwaClientSecret: headerSafe,
  lwaRefreshToken: headerSafe,
  estimatedLwaExpiration: z.iso.date('Give a date such as 2026-03-01.').optional(),
  enableFulfillmentQtyPull: switchSetting,
  brand: text(200).optional(),
  groupSkuPattern: text(100).includes('{base_sku}', 'Put {base_sku} in it.').optional(),
  sandbox: switchSetting,
});

export const amazon: Connector = {
  type: 'amazon',
  name: 'Amazon',
  description: 'One marketplace of a Seller Central account, through a private app of your own.',
  hidden: false,
  linksByHand: true,
  hasProperties: true,
  limitations: [
    'An order can take six minutes to arrive, so keep back a few units of what sells fast.',
    'Listings that Amazon fulfils are sent nothing.',
    'A shipment needs a tracking number, and takes only one.',
  ],
  guide: [
    "Register as a private developer in Amazon's Solution Provider Portal.",
    'Create an app with the roles for orders, listings, pricing and Amazon fulfilment, and Direct-to-Consumer Shipping for addresses.',
    'Authorise the app for your own account, which gives the refresh token.',
    'Find your merchant token in Seller Central, under Account Info.',
  ],
  settings: [
    {
      name: 'country',
      kind: 'choice',
      options: COUNTRIES.map((value) => ({ value, label: MARKETPLACES[value].name })),
      label: 'Marketplace',
      help: '',
    },
    {
      name: 'merchantId',
      kind: 'text',
      label: 'Merchant token',
      help: 'Also called the seller ID.',
    },
    { name: 'lwaClientId', kind: 'text', label: 'LWA client ID', help: '' },
    { name: 'lwaClientSecret', kind: 'secret', label: 'LWA client secret', help: '' },
    { name: 'lwaRefreshToken', kind: 'secret', label: 'Refresh token', help: '' },
    {
      name: 'estimatedLwaExpiration',
      kind: 'date',
      optional: true,
      preference: true,
      label: 'The client secret expires on',
      help: 'Amazon wants a new one every 180 days. You are reminded before this day.',
    },
    {
      name: 'enableFulfillmentQtyPull',
      kind: 'switch',
      preference: true,
      label: "Read the quantities in Amazon's warehouses",
      help: 'They are shown on FBA listings, and never added to your own stock.',
    },
    {
      name: 'brand',
      kind: 'text',
      optional: true,
      preference: true,
      label: 'Brand',
      help: "Given to the products that you create from this channel's listings.",
    },
    {
      name: 'groupSkuPattern',
      kind: 'text',
      optional: true,
      preference: true,
      label: 'Pattern of parent SKUs',
      help: "With {base_sku}-PARENT, the variations of TEE-PARENT become the group TEE. If empty, the account's group SKU pattern holds.",
    },
    {
      name: 'sandbox',
      kind: 'switch',
      label: "Use Amazon's sandbox",
      help: 'It gives canned answers.',
    },
  ],
  expiryOf: ({ estimatedLwaExpiration: day }) => (day ? `${day}T00:00:00.000Z` : undefined),
  importDefaults: ({ brand, groupSkuPattern }) => ({
    brand: brand?.trim(),
    groupSkuPattern: groupSkuPattern?.trim(),
  }),
  // Amazon allows one search of orders in three minutes, and shows none from the last two.
  limits: {
    pushBatchSize: 5,
    pollOverlapMs: 5 * MINUTE_MS,
    pollEveryMs: 4 * MINUTE_MS,
    orderLagMs: 2 * MINUTE_MS,
  },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new AmazonApi(settings, MARKETPLACES[settings.country], tools);
    return {
      test: () => testStore(api),
      listListings: () => listListings(api, settings.enableFulfillmentQtyPull),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: (updates) => pushListings(api, updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      properties: amazonProperties(api),
    };
  },
};

async function testStore(api: AmazonApi): Promise<Store> {
  const participation = z.object({
    marketplace: z.object({ id: z.string() }),
    participation: z.object({ isParticipating: z.boolean() }),
    storeName: prose(200),
  });
  const { payload } = await api.call(
    'participations',
    { path: '/sellers/v1/marketplaceParticipations' },
    z.object({ payload: z.array(participation) }),
  );
  const { id, name } = api.marketplace;
  const here = payload.find(
    (each) => each.marketplace.id === id && each.participation.isParticipating,
  );
  if (!here) throw new ChannelError('credentials', `This Amazon account does not sell in ${name}.`);
  return {
    id: `${api.settings.merchantId}/${id}`,
    name: here.storeName ?? api.settings.merchantId,
  };
}
