import { z } from 'zod';
import { id } from '../../../domain/wire/scalars.ts';
import type { Store } from '../connector.ts';
import { identifier, prose } from '../fields.ts';
import { chooseLocation, rememberedLocation } from '../locations.ts';
import type { BigCommerceApi } from './api.ts';

/** One list of each of the other scopes. */
const SCOPE_PROBES = ['/v2/orders', '/v3/catalog/products', '/v3/inventory/items'];

export async function testStore(api: BigCommerceApi, location: string | undefined): Promise<Store> {
  const store = await api.call('GET', '/v2/store', z.object({ id: identifier, name: prose(200) }));
  for (const path of SCOPE_PROBES) await api.call('GET', `${path}?limit=1`, z.unknown());
  await findLocation(api, location);
  return { id: store.id, name: store.name ?? store.id };
}

export async function locationId(api: BigCommerceApi, name: string | undefined): Promise<number> {
  return Number(await rememberedLocation(api.tools.memory, name, () => findLocation(api, name)));
}

async function findLocation(api: BigCommerceApi, wanted: string | undefined): Promise<string> {
  const location = z.object({ id, label: z.string(), enabled: z.boolean() });
  const all = await api.allOfV3('/v3/inventory/locations', {}, location);
  return chooseLocation(
    all.map((each) => ({ id: String(each.id), name: each.label, sellsOnline: each.enabled })),
    wanted,
  );
}
