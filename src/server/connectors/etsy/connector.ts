import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, prose, switchSetting } from '../fields.ts';
import { EtsyApi } from './api.ts';
import { listListings } from './listings.ts';
import { listOrders } from './orders.ts';
import { etsyProperties } from './properties.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';

const settingsSchema = z.object({
  keystring: headerSafe,
  sharedSecret: headerSafe,
  refreshToken: headerSafe.optional(),
  disableZeroVariations: switchSetting,
});

export const etsy: Connector = {
  type: 'etsy',
  name: 'Etsy',
  description: 'A shop on Etsy, through an app of your own.',
  hidden: false,
  signsIn: true,
  hasProperties: true,
  limitations: [
    'A listing cannot have no stock, so a sold-out one is deactivated until it has some. Renewing one may cost a fee.',
    'Variations that share one quantity are sent nothing.',
    'Quantities stop at 999.',
  ],
  guide: [
    'At etsy.com/developers, create an app for your own shop, and wait until Etsy has approved it.',
    "Add {redirectUrl} to the app's callback URLs.",
    "Enter the app's keystring and shared secret here. You then sign in to Etsy.",
  ],
  settings: [
    {
      name: 'keystring',
      kind: 'text',
      label: 'Keystring',
      help: "Under your app's API key details.",
    },
    { name: 'sharedSecret', kind: 'secret', label: 'Shared secret', help: 'Beside the keystring.' },
    {
      name: 'refreshToken',
      kind: 'secret',
      optional: true,
      label: 'Refresh token',
      help: 'Instead of signing in, if you have one. It then stops working anywhere else.',
    },
    {
      name: 'disableZeroVariations',
      kind: 'switch',
      preference: true,
      label: 'Hide sold-out variations',
      help: 'Otherwise buyers see them marked as sold out.',
    },
  ],
  limits: {
    pushBatchSize: 5,
    pushesSiblingsTogether: true,
    maxQuantity: 999,
    pollOverlapMs: 5 * MINUTE_MS,
  },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new EtsyApi(settings, tools);
    return {
      async test() {
        const id = String(await api.signedInShop());
        const { shop_name = id } = await api.call(
          'GET',
          `/shops/${id}`,
          z.object({ shop_name: prose(200) }),
        );
        return { id, name: shop_name };
      },
      oauth: api.oauth,
      listListings: (cursor) => listListings(api, cursor),
      listOrders: (since, cursor) => listOrders(api, since, cursor),
      pushListings: (updates) => pushListings(api, updates, settings),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      properties: etsyProperties(api),
    };
  },
};
