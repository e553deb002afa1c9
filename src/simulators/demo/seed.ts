import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../domain/collections.ts';
import { formatMoney, sumMoney } from '../../domain/money.ts';
import { ProductStatus } from '../../domain/products/status.ts';
import { addMs, DAY_MS } from '../../domain/time.ts';
import { systemActor, write, type Actor, type WriteContext } from '../../server/context.ts';
import { createProduct, insertProducts } from '../../server/features/products/commands.ts';
import { productsBySku } from '../../server/features/products/queries.ts';
import { setComponents } from '../../server/features/stock/commands.ts';
import type { Services } from '../../server/services.ts';
import type { Random } from '../random.ts';
import type { Sale } from '../shop.ts';
import { demoProducts, type DemoProduct } from './catalogue.ts';
import { addSalesHistory } from './history.ts';
import { addOrderStories } from './order-stories.ts';
import { addChannelCalculators, withCalculators } from './pricing.ts';
import { addPurchaseOrders, withVendors } from './purchasing.ts';
import { inventSale, yearOfOutcomes } from './sales.ts';
import { withTagsAndGroups } from './shelving.ts';
import { fetchOpenOrders, goLive, receiveDirectly, sellOn, type DemoStore } from './stores.ts';
import { listStrays, scoreStrays } from './strays.ts';

/** Fills the demo account with a catalogue, a year of orders and linked listings. */
export async function seedShop(
  services: Services,
  accountId: number,
  stores: DemoStore[],
  random: Random,
): Promise<void> {
  const products = demoProducts(random);
  const actor = systemActor(accountId);
  const now = services.clock().toISOString();
  const ranked = products
    .map((product) => ({ product, rank: random.next() }))
    .sort((a, b) => a.rank - b.rank);
  const onSale = ranked
    .map(({ product }) => product)
    .filter(({ status }) => status === ProductStatus.Active);

  for (const store of stores) {
    for (const { sku, title, price, quantity } of onSale.filter(() => random.chance(store.share))) {
      store.listingIds.push(
        store.platform.shop.list({ sku, title, price: formatMoney(price), quantity }).id,
      );
    }
  }

  // The shop began a year ago with today's stock plus all that it has sold since.
  const sales = yearOfOutcomes(random, now).map((outcome) => {
    const store = random.pickPopular(stores);
    return {
      store,
      sale: { ...inventSale(random, store.listingIds, outcome.created_at ?? now), ...outcome },
    };
  });
  const bySku = new Map(products.map((product) => [product.sku, product]));
  for (const { store, sale } of sales.filter(({ sale }) => sale.status !== 'cancelled')) {
    for (const { listingId, quantity } of sale.items) {
      const product = bySku.get(store.platform.shop.listings.get(listingId)?.sku ?? '');
      if (product) product.quantity += quantity;
    }
  }

  await write(services, actor, async (ctx) => {
    const aYearAgo = { ...ctx, at: addMs(now, -366 * DAY_MS) };
    const sourced = await withVendors(aYearAgo, await withTagsAndGroups(aYearAgo, products));
    await insertProducts(aYearAgo, await withCalculators(aYearAgo, sourced), 'shelf');
    await addGiftSets(aYearAgo, products);
  });
  await replaySales(services, actor, sales, random);
  await write(services, actor, (ctx) => addOrderStories(ctx, stores));
  for (const store of stores) await fetchOpenOrders(services, store);
  await write(services, actor, (ctx) => addPurchaseOrders(ctx, products));
  await write(services, actor, (ctx) =>
    addChannelCalculators(
      ctx,
      stores.map(({ channel }) => channel.id),
    ),
  );
  await addSalesHistory(services, actor, onSale);
  if (stores[0]) listStrays(stores[0].platform.shop, onSale.slice(-12));
  for (const store of stores) await goLive(services, store);
  await scoreStrays(services, actor);
}

/** Packs of a mug, a beanie and a notebook from the same range. */
async function addGiftSets(ctx: WriteContext, products: readonly DemoProduct[]): Promise<void> {
  for (const range of ['Alder', 'Cascade', 'Granite', 'Juniper', 'Meadow']) {
    const parts = ['Enamel Mug', 'Wool Beanie', 'Field Notebook'].flatMap(
      (kind) => products.find(({ title }) => title.startsWith(`${range} ${kind}`)) ?? [],
    );
    const price = sumMoney(parts.map((part) => part.price));
    const id = await createProduct(ctx, {
      sku: `SET-${range.toUpperCase()}`,
      title: `${range} Cabin Gift Set`,
      price,
    });
    const stored = await productsBySku(
      ctx,
      parts.map(({ sku }) => sku),
    );
    await setComponents(
      ctx,
      id,
      [...stored.values()].map((part) => ({ product_id: part.id, quantity: 1 })),
    );
  }
}

/** Closed orders are stored directly, which is quicker. Open ones stay with their platform, to be fetched. */
async function replaySales(
  services: Services,
  actor: Actor,
  sales: readonly { store: DemoStore; sale: Sale }[],
  random: Random,
): Promise<void> {
  for (const batch of batchesOf(sales, 50)) {
    await write(services, actor, async (ctx) => {
      for (const { store, sale } of batch) {
        const order = sellOn(store, random, sale);
        if (order.status === 'paid' || order.status === 'pending') continue;
        store.platform.shop.orders.delete(order.id);
        await receiveDirectly(ctx, store, order);
      }
    });
    await setImmediate();
  }
}
