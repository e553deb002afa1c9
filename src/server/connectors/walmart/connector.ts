import { z } from 'zod';
import { applyReplacements, parseReplacements } from '../../../domain/listings/replacements.ts';
import { storableText } from '../../../domain/text.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { Connector, Store } from '../connector.ts';
import { headerSafe, switchSetting } from '../fields.ts';
import { WalmartApi } from './api.ts';
import { listingPages } from './listings.ts';
import { listOrders } from './orders.ts';
import { pushPrices, pushQuantities, refusalsIn } from './push.ts';
import { acknowledge, confirmShipment } from './shipments.ts';

const NEEDED_SCOPES = ['item', 'inventory', 'price', 'feeds', 'orders'];

const replacementsSetting = z.string().transform((text, context) => {
  const rows = parseReplacements(text);
  if (rows?.every(({ replace }) => replace !== '')) return rows;
  const message = rows
    ? 'Each replacement needs a text to replace.'
    : 'Give short replacements, as {"replace": ["_"], "with": ["-"]}.';
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

const settingsSchema = z.object({
  clientId: headerSafe,
  clientSecret: headerSafe,
  shipNode: headerSafe.optional(),
  skuReplacer: replacementsSetting.default([]),
  sandbox: switchSetting,
});

export const walmart: Connector = {
  type: 'walmart',
  name: 'Walmart',
  description: 'A seller account on Walmart Marketplace in the United States.',
  hidden: false,
  // Walmart names no seller, so the key stands for the store, and a seller can be given a new one.
  canMove: true,
  movesStockLater: true,
  limitations: [
    'Prices are rationed, and a change can wait some minutes. Quantities do not wait.',
    'Listings that Walmart fulfils are sent nothing.',
    'A shipment needs a tracking number, and takes only one.',
  ],
  guide: [
    "Sign in to Walmart's Developer Portal with your Seller Center account, and open API Keys.",
    'Take your own production key, not one that is delegated to a solution provider.',
    'Packhouse acknowledges each new order. Disconnect any other tool that looks for unacknowledged ones.',
  ],
  settings: [
    { name: 'clientId', kind: 'text', label: 'Client ID', help: '' },
    { name: 'clientSecret', kind: 'secret', label: 'Client secret', help: '' },
    {
      name: 'shipNode',
      kind: 'text',
      optional: true,
      preference: true,
      label: 'Ship node ID',
      help: 'If you have several fulfilment centres in Seller Center, the one whose stock Packhouse keeps.',
    },
    {
      name: 'skuReplacer',
      kind: 'replacements',
      optional: true,
      preference: true,
      label: 'SKU replacements',
      help: "Turn Walmart's SKUs into yours, in this order, when listings and orders are matched.",
    },
    {
      name: 'sandbox',
      kind: 'switch',
      label: "Use Walmart's sandbox",
      help: 'It has keys of its own.',
    },
  ],
  limits: { pushBatchSize: 10, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new WalmartApi(settings, tools);
    const ownSku = (sku: string): string =>
      storableText(applyReplacements(sku, settings.skuReplacer), 200) || sku;
    return {
      test: () => testKey(api),
      listListings: listingPages(api, ownSku),
      listOrders: (since, cursor) => listOrders(api, ownSku, since, cursor),
      async acknowledgeOrder(externalId) {
        await acknowledge(api, externalId);
      },
      pushListings: (updates) => pushQuantities(api, updates),
      pushPrices: (updates) => pushPrices(api, updates),
      refusalsIn: (feedId) => refusalsIn(api, feedId),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
    };
  },
};

async function testKey(api: WalmartApi): Promise<Store> {
  const { scopes } = await api.call(
    'token',
    { path: '/v3/token/detail' },
    z.object({ scopes: z.record(z.string(), z.string()).default({}) }),
  );
  const lacking = NEEDED_SCOPES.filter((name) => scopes[name] === 'no_access');
  if (lacking.length > 0)
    throw new ChannelError(
      'credentials',
      `This key has no access to: ${lacking.join(', ')}. Use your own key.`,
    );
  const { clientId, sandbox } = api.settings;
  return { id: clientId, name: `${sandbox ? 'Sandbox key' : 'Key'} ${clientId.slice(0, 8)}` };
}
