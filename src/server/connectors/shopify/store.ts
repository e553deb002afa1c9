import { z } from 'zod';
import { ChannelError } from '../channel-error.ts';
import type { Store } from '../connector.ts';
import { identifier, prose } from '../fields.ts';
import { chooseLocation, rememberedLocation } from '../locations.ts';
import type { ShopifyApi } from './api.ts';

export const SCOPES = [
  'write_products',
  'write_inventory',
  'write_merchant_managed_fulfillment_orders',
  'read_orders',
  'read_locations',
];

const STORE = `query Store {
  shop { id name }
  currentAppInstallation { accessScopes { handle } }
}`;

const LOCATIONS = `query Locations {
  locations(first: 250) { nodes { id name fulfillsOnlineOrders } }
}`;

export async function testStore(api: ShopifyApi, location: string | undefined): Promise<Store> {
  const { shop, currentAppInstallation } = await api.run(
    STORE,
    {},
    z.object({
      shop: z.object({ id: identifier, name: prose(200) }),
      currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
    }),
  );
  // The right to write includes the right to read.
  const granted = currentAppInstallation.accessScopes.flatMap(({ handle }) => [
    handle,
    handle.replace(/^write_/, 'read_'),
  ]);
  const missing = SCOPES.filter((scope) => !granted.includes(scope));
  if (missing.length > 0)
    throw new ChannelError(
      'credentials',
      `Give the Shopify app these scopes too: ${missing.join(', ')}.`,
    );
  await findLocation(api, location);
  return { id: shop.id, name: shop.name ?? shop.id };
}

export function locationId(api: ShopifyApi, name: string | undefined): Promise<string> {
  return rememberedLocation(api.tools.memory, name, () => findLocation(api, name));
}

async function findLocation(api: ShopifyApi, wanted: string | undefined): Promise<string> {
  const location = z.object({
    id: identifier,
    name: z.string(),
    fulfillsOnlineOrders: z.boolean(),
  });
  const { nodes } = (
    await api.run(LOCATIONS, {}, z.object({ locations: z.object({ nodes: z.array(location) }) }))
  ).locations;
  return chooseLocation(
    nodes.map((each) => ({ ...each, sellsOnline: each.fulfillsOnlineOrders })),
    wanted,
  );
}
