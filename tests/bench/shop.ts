import { batchesOf } from '../../src/domain/collections.ts';
import { systemActor, write } from '../../src/server/context.ts';
import { inBatches } from '../../src/server/db/columns.ts';
import { createAccount } from '../../src/server/features/accounts/commands.ts';
import { insertProducts } from '../../src/server/features/products/commands.ts';
import { randomToken } from '../../src/server/secrets.ts';
import { openServices } from '../../src/server/services.ts';
import { demoProducts } from '../../src/simulators/demo/catalogue.ts';
import { Random } from '../../src/simulators/random.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { addHistory } from './history.ts';

export function benchProducts(count) {
  const models = demoProducts(new Random(1));
  return Array.from({ length: count }, (_, index) => {
    const model = models[index % models.length];
    const season = Math.floor(index / models.length);
    return { ...model, sku: `${model.sku}-${season}`, title: `${model.title} (${1970 + season})` };
  });
}

/** Fills a place with an account of `count` products, each listed on every channel. */
export async function buildShop(place, count, channelCount = 3) {
  const services = await openServices({ ...place, logLevel: 'error' });
  const { accountId } = await createAccount(services, {
    name: 'Bench',
    email: 'bench@example.com',
    ...OWNER,
  });
  const actor = systemActor(accountId);
  const products = benchProducts(count);

  // Channels and listings are written directly, and paused: there are no storefronts behind them.
  const channels = await write(services, actor, ({ db, version, now }) => {
    const row = {
      account_id: accountId,
      version,
      type: 'oblivia',
      paused: 1,
      enable_push: 1,
      created_at: now,
      updated_at: now,
    };
    const rows = Array.from({ length: channelCount }, (_, index) => ({
      ...row,
      name: `Store ${index + 1}`,
      webhook_token: randomToken(),
    }));
    return inBatches(rows, (all) =>
      db.insertInto('channels').values(all).returning('id').execute(),
    );
  });
  for (const batch of batchesOf(products, 500)) {
    await write(services, actor, async (ctx) => {
      const ids = await insertProducts(ctx, batch, 'shelf');
      const listings = batch.flatMap(({ sku, title, quantity, price }, index) =>
        channels.map(({ id }) => ({
          account_id: accountId,
          channel_id: id,
          product_id: ids[index],
          locator: `${id}${1e9 + ids[index]}`,
          reference: '{}',
          sku,
          title,
          fulfillment: 'seller',
          remote_quantity: quantity,
          target_quantity: quantity,
          remote_price: price,
          target_price: price,
          created_at: ctx.now,
          updated_at: ctx.now,
        })),
      );
      await inBatches(listings, (all) => ctx.db.insertInto('listings').values(all).execute());
    });
  }
  await services.close();
}

/** Lends the built server, running on a new shop with this history, and its owner signed in. */
export async function withShop(shop, measure) {
  const place = await emptyPlace();
  await buildShop(place, shop.productCount);
  await addHistory(place, shop);
  const server = await serveByCli(place);
  try {
    return await measure({ place, server, seller: await new Seller(server.url).logIn(OWNER) });
  } finally {
    await server.stop();
    await place.remove();
  }
}

/** Two orders for each product, over 800 days. */
export function shopOf(productCount) {
  return { productCount, days: 800, ordersPerDay: Math.ceil(productCount / 400) };
}
