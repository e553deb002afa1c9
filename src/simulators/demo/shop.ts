import { SECOND_MS, type Instant } from '../../domain/time.ts';
import { systemActor, write } from '../../server/context.ts';
import { insertAccount } from '../../server/features/accounts/commands.ts';
import type { RunningDemo } from '../../server/features/setup/demo.ts';
import { randomToken } from '../../server/secrets.ts';
import type { Services } from '../../server/services.ts';
import { StampsSimulator } from '../postage/stamps.ts';
import { Random } from '../random.ts';
import type { SimulatedService } from '../service.ts';
import { seedCompany } from './company.ts';
import { seedPostage } from './postage.ts';
import { inventSale } from './sales.ts';
import { seedShop } from './seed.ts';
import { connectStore, sellOn, STORE_PLANS, type DemoStore } from './stores.ts';

const SHOP_NAME = 'Fern & Ridge Outfitters';
const SEED = 2026;
const SALE_EVERY_MS = 40 * SECOND_MS;

/** Builds the demo account, and keeps its platforms selling. */
export async function startDemoShop(services: Services): Promise<RunningDemo> {
  const random = new Random(SEED);
  const { owner, stores, stop } = await buildDemoShop(services, random);
  const seller = setInterval(() => {
    sellSomething(random.pickPopular(stores), random, services.clock().toISOString());
  }, SALE_EVERY_MS);

  return {
    owner,
    stop() {
      clearInterval(seller);
      return stop();
    },
  };
}

/** Builds the demo account with the same commands as real use. Its platforms answer, but sell nothing. */
export async function buildDemoShop(
  services: Services,
  random = new Random(SEED),
): Promise<RunningDemo & { stores: DemoStore[] }> {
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
    return insertAccount(db, now, { name: SHOP_NAME, demo: true, owner: visitor });
  });

  const stores: DemoStore[] = [];
  const platforms: SimulatedService[] = [];
  async function stop(): Promise<void> {
    await Promise.all(platforms.map((platform) => platform.stop()));
  }
  try {
    for (const plan of STORE_PLANS) {
      const { Platform, numberPrefix } = plan;
      const platform = await new Platform({
        name: SHOP_NAME,
        numberPrefix,
        clock: services.clock,
      }).listen();
      platforms.push(platform);
      stores.push(await connectStore(services, owner.accountId, plan, platform));
    }
    await write(services, systemActor(owner.accountId), seedCompany);
    await seedShop(services, owner.accountId, stores, random);
    const stamps = await new StampsSimulator(services.clock, 'staging').listen();
    platforms.push(stamps);
    await seedPostage(services, owner.accountId, stamps);
  } catch (error) {
    await stop();
    throw error;
  }
  return { owner, stores, stop };
}

function sellSomething(store: DemoStore, random: Random, now: Instant): void {
  const { listings } = store.platform.shop;
  const inStock = store.listingIds.filter((id) => (listings.get(id)?.quantity ?? 0) >= 3);
  if (inStock.length > 0) sellOn(store, random, inventSale(random, inStock, now));
}
