import { SECOND_MS, type Instant } from '../../domain/time.ts';
import { systemActor, write } from '../../server/context.ts';
import { insertAccount } from '../../server/features/accounts/commands.ts';
import { createChannel } from '../../server/features/channels/commands.ts';
import type { RunningDemo } from '../../server/features/setup/demo.ts';
import { randomToken } from '../../server/secrets.ts';
import type { Services } from '../../server/services.ts';
import { Storefront } from '../oblivia/storefront.ts';
import { Random } from '../random.ts';
import { seedCompany } from './company.ts';
import { inventSale } from './sales.ts';
import { seedShop, type DemoStore } from './seed.ts';

const SEED = 2026;
const SALE_EVERY_MS = 40 * SECOND_MS;
const STORES = [
  { name: 'Web store', numberPrefix: 'W-', share: 1 },
  {
    name: 'Trail Market',
    numberPrefix: 'TM-',
    share: 0.6,
    slip: {
      orderTitle: 'Trail Market Order',
      packingCustomInfo: 'To return an item, open this order in your Trail Market account.',
    },
  },
  {
    name: 'Outlet',
    numberPrefix: 'OUT-',
    share: 0.2,
    slip: { packingFooter: 'Outlet sales are final.' },
  },
];

/** Builds the demo account with the same commands as real use, and keeps its storefronts selling. */
export async function startDemoShop(services: Services): Promise<RunningDemo> {
  const random = new Random(SEED);
  const now = services.clock().toISOString();
  const owner = await services.database.transaction((db) => {
    const username = `demo-${randomToken().slice(0, 8)}`;
    const visitor = {
      username,
      email: `${username}@example.com`,
      first_name: 'Demo',
      last_name: 'Visitor',
      passwordHash: null,
    };
    return insertAccount(db, now, { name: 'Fern & Ridge Outfitters', demo: true, owner: visitor });
  });

  const stores: DemoStore[] = [];
  const stopStores = (): Promise<unknown> =>
    Promise.all(stores.map(({ storefront }) => storefront.stop()));
  try {
    for (const store of STORES) stores.push(await openStore(services, owner.accountId, store));
    await write(services, systemActor(owner.accountId), seedCompany);
    await seedShop(services, owner.accountId, stores, random);
  } catch (error) {
    await stopStores();
    throw error;
  }

  const seller = setInterval(() => {
    sellSomething(random.pickPopular(stores), random, services.clock().toISOString());
  }, SALE_EVERY_MS);

  return {
    owner,
    async stop() {
      clearInterval(seller);
      await stopStores();
    },
  };
}

async function openStore(
  services: Services,
  accountId: number,
  store: (typeof STORES)[number],
): Promise<DemoStore> {
  const storefront = await Storefront.start({ ...store, clock: services.clock });
  services.outbound.simulate(accountId, storefront);
  const channel = { type: 'oblivia', internalName: store.name, settings: storefront.settings };
  const channelId = await createChannel(services, systemActor(accountId), {
    ...channel,
    ...store.slip,
  });
  return { ...store, storefront, channelId, listingIds: [] };
}

function sellSomething({ storefront, listingIds }: DemoStore, random: Random, now: Instant): void {
  const inStock = listingIds.filter((id) => (storefront.shop.listings.get(id)?.quantity ?? 0) >= 3);
  if (inStock.length > 0) storefront.shop.sell(inventSale(random, inStock, now));
}
