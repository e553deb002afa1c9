import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { Connector, Store } from '../connector.ts';
import { headerSafe, identifier, optional, prose } from '../fields.ts';
import { MetaApi } from './api.ts';
import { listListings } from './listings.ts';
import { metaProperties } from './properties.ts';
import { pushListings, refusalsIn } from './push.ts';

const NEWEST_VERSION = 'v26.0';

const graphId = z
  .string()
  .trim()
  .regex(/^\d{1,30}$/, 'Give the ID, which is all digits.');

const settingsSchema = z.object({
  catalogId: graphId,
  accessToken: headerSafe,
  commerceId: graphId.optional(),
  version: z
    .string()
    .regex(/^v\d{1,3}\.\d$/, `Give a version such as ${NEWEST_VERSION}.`)
    .default(NEWEST_VERSION),
});

export const meta: Connector = {
  type: 'meta',
  name: 'Meta',
  description: 'A catalogue for Facebook and Instagram shops and ads.',
  hidden: false,
  hasProperties: true,
  noOrders:
    'Meta has withdrawn its checkout and its order API. Its buyers pay on your own website, so those sales arrive through your storefront channel.',
  limitations: [
    'Changes go once a minute, and Meta applies them later.',
    'Items that are not in the catalogue are never created.',
  ],
  guide: [
    "In your business portfolio's settings, add a system user, and give it control of the catalogue.",
    'Generate a token for that user, with the catalog_management permission and no expiry.',
    "Find the catalogue's ID in Commerce Manager, under Settings.",
    'Switch off any scheduled feed or shop app that writes quantities or prices to this catalogue, or it will overwrite what Packhouse sends.',
  ],
  settings: [
    { name: 'catalogId', kind: 'text', label: 'Catalogue ID', help: '' },
    { name: 'accessToken', kind: 'secret', label: 'Access token', help: "The system user's." },
    {
      name: 'commerceId',
      kind: 'text',
      optional: true,
      label: 'Commerce account ID',
      help: "If given, Packhouse makes sure that the catalogue is this shop's.",
    },
    {
      name: 'version',
      kind: 'text',
      optional: true,
      label: 'Graph API version',
      help: `${NEWEST_VERSION} if empty. Meta ends each version after about a year.`,
    },
  ],
  limits: { pushBatchSize: 1000, pushEveryMs: MINUTE_MS, pollOverlapMs: 0 },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new MetaApi(settings, tools);
    return {
      test: () => testCatalogue(api, settings.commerceId),
      listListings: (cursor) => listListings(api, cursor),
      pushListings: (updates) => pushListings(api, updates),
      refusalsIn: (ticket) => refusalsIn(api, ticket),
      properties: metaProperties(api),
    };
  },
};

async function testCatalogue(api: MetaApi, commerceId: string | undefined): Promise<Store> {
  // The shop is asked for only when it matters, since reading it can need a further permission.
  const fields = `id,name,product_count${commerceId === undefined ? '' : ',commerce_merchant_settings'}`;
  const {
    id,
    name,
    commerce_merchant_settings: shop,
  } = await api.get(
    '',
    { fields },
    z.object({
      id: identifier,
      name: prose(200),
      commerce_merchant_settings: optional(z.object({ id: z.string() })),
    }),
  );
  if (commerceId !== undefined && shop?.id !== commerceId)
    throw new ChannelError(
      'credentials',
      `That catalogue is not commerce account ${commerceId}'s.`,
    );
  return { id, name: name ?? id };
}
