import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import type { Connector } from '../connector.ts';
import { headerSafe, switchSetting } from '../fields.ts';
import { SquareApi } from './api.ts';
import { listListings } from './listings.ts';
import { findLocation, ourLocation, type Location } from './location.ts';
import { fetchOrder, listOrders } from './orders.ts';
import { pushListings } from './push.ts';
import { confirmShipment } from './shipments.ts';
import { webhooksOf } from './webhooks.ts';

const settingsSchema = z.object({
  accessToken: headerSafe,
  location: requiredText(200).optional(),
  sandbox: switchSetting,
});

export const square: Connector = {
  type: 'square',
  name: 'Square',
  description: 'The counter and the online sales of one Square location.',
  hidden: false,
  linksDirectly: true,
  movesStockLater: true,
  limitations: [
    'A till that was offline can hand in its sales three days late.',
    'Variations that are not tracked, or are sold by measure, are sent nothing.',
    'Square lets apps mark only some orders as shipped, and takes no tracking afterwards.',
  ],
  guide: [
    'Sign in at developer.squareup.com with your Square account, and create an application.',
    'Open its Credentials, choose Production, and copy the access token.',
    'In your item library, give each variation its SKU and turn on stock tracking.',
  ],
  settings: [
    {
      name: 'accessToken',
      kind: 'secret',
      label: 'Access token',
      help: "Your application's own. It opens your whole Square account, so give it to nobody else.",
    },
    {
      name: 'location',
      kind: 'text',
      optional: true,
      label: 'Location',
      help: 'The name of the one whose stock and sales Packhouse keeps, if you have several.',
    },
    {
      name: 'sandbox',
      kind: 'switch',
      label: "Use Square's sandbox",
      help: 'It takes the sandbox access token.',
    },
  ],
  limits: { pushBatchSize: 100, pollOverlapMs: 5 * MINUTE_MS },

  connect(given, tools) {
    const settings = parseInput(settingsSchema, given);
    const api = new SquareApi(settings, tools);
    const location = (): Promise<Location> => ourLocation(api, settings.location);
    return {
      async test() {
        const { id, name } = await findLocation(api, settings.location);
        return { id, name };
      },
      listListings: async (cursor) => listListings(api, (await location()).id, cursor),
      listOrders: async (since, cursor) => listOrders(api, await location(), since, cursor),
      pushListings: async (updates) => pushListings(api, await location(), updates),
      confirmShipment: (shipment) => confirmShipment(api, shipment),
      webhooks: webhooksOf(api, async (id) => fetchOrder(api, await location(), id)),
    };
  },
};
