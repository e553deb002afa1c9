import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, identifier, prose, switchSetting } from '../fields.ts';
import { accountDeletion } from './account-deletion.ts';
import { EbayApi } from './api.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { ebayProperties } from './properties.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';
import { SITES } from './sites.ts';

const settingsSchema = z.object({
  clientId: headerSafe,
  clientSecret: headerSafe,
  ruName: headerSafe,
  site: z
    .literal(
      SITES.map(({ value }) => value),
      'Choose one of the sites.',
    )
    .default('0'),
  sandbox: switchSetting,
  endsSoldOut: switchSetting,
  verificationToken: z
    .string()
    .regex(/^[\w-]{32,80}$/, 'Use 32 to 80 letters, digits, _ or -.')
    .optional(),
});

export const ebay: Connector = {
  type: 'ebay',
  name: 'eBay',
  description: 'A seller account on eBay, through a developer keyset of your own.',
  hidden: false,
  signsIn: true,
  hasProperties: true,
  mergesOrders: true,
  dropsBuyerData: true,
  limitations: [
    "Without eBay's out-of-stock option a 0 would end a listing. A sold-out one then stays on sale, unless you let Packhouse end it.",
    'Auctions, and variations without a SKU, are sent nothing.',
  ],
  guide: [
    'At developer.ebay.com, create a keyset.',
    'Under User Tokens, add an OAuth sign-in whose accepted URL is {redirectUrl}, and note its RuName.',
    "Make up a verification token. Once connected, give it to eBay for account-deletion notices, with the address on the channel's page.",
    'In your eBay selling preferences, turn on the out-of-stock option.',
  ],
  settings: [
    { name: 'clientId', kind: 'text', label: 'App ID', help: 'Also called the client ID.' },
    {
      name: 'clientSecret',
      kind: 'secret',
      label: 'Cert ID',
      help: 'Also called the client secret.',
    },
    { name: 'ruName', kind: 'text', label: 'RuName', help: 'A name, and not an address.' },
    {
      name: 'site',
      kind: 'choice',
      options: [...SITES],
      preference: true,
      label: 'Site',
      help: '',
    },
    {
      name: 'verificationToken',
      kind: 'secret',
      optional: true,
      preference: true,
      label: 'Verification token',
      help: '32 to 80 letters and digits.',
    },
    {
      name: 'endsSoldOut',
      kind: 'switch',
      preference: true,
      label: 'End listings that sell out',
      help: 'Only matters while the out-of-stock option is off. An ended listing loses its sales history.',
    },
    { name: 'sandbox', kind: 'switch', label: "Use eBay's sandbox", help: '' },
  ],
  limits: { pushBatchSize: 20, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new EbayApi(settings, tools);
    return {
      async test() {
        const { userId, username } = await api.rest(
          '/commerce/identity/v1/user/',
          z.object({ userId: identifier, username: prose(200) }),
        );
        await api.rest('/sell/fulfillment/v1/order?limit=1', z.object({}));
        return { id: userId, name: username ?? userId };
      },
      oauth: api.oauth,
      listListings: (cursor) => listListings(api, cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: (updates) => pushListings(api, updates, settings.endsSoldOut),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      properties: ebayProperties(api),
      accountDeletion:
        settings.verificationToken === undefined
          ? undefined
          : accountDeletion(tools, settings.verificationToken),
    };
  },
};
