import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../domain/collections.ts';
import { formatMoney, sumMoney } from '../../domain/money.ts';
import { ProductStatus } from '../../domain/product-status.ts';
import { skuKey } from '../../domain/sku.ts';
import { addMs, DAY_MS } from '../../domain/time.ts';
import { toListing, toOrder } from '../../server/connectors/oblivia/mapping.ts';
import * as protocol from '../../server/connectors/oblivia/protocol.ts';
import { systemActor, write, type WriteContext } from '../../server/context.ts';
import { updateChannel } from '../../server/features/channels/commands.ts';
import { storeListings } from '../../server/features/listing-import/store.ts';
import { linkBySku } from '../../server/features/listings/link.ts';
import { receiveOrder } from '../../server/features/orders/intake.ts';
import { createProduct, insertProducts } from '../../server/features/products/commands.ts';
import { productsBySku } from '../../server/features/products/queries.ts';
import { setComponents } from '../../server/features/stock/commands.ts';
import type { Services } from '../../server/services.ts';
import type { Sale } from '../shop.ts';
import { listingOf, type Storefront } from '../oblivia/storefront.ts';
import type { Random } from '../random.ts';
import { demoProducts, type DemoProduct } from './catalogue.ts';
import { addOrderStories } from './order-stories.ts';
import { addSalesHistory } from './history.ts';
import { addChannelCalculators, withCalculators } from './pricing.ts';
import { addPurchaseOrders, withVendors } from './purchasing.ts';
import { inventSale, yearOfOutcomes } from './sales.ts';
import { withTagsAndGroups } from './shelving.ts';
import { listStrays, scoreStrays } from './strays.ts';

export interface DemoStore {
  name: string;
  /** How much of the catalogue it lists. */
  share: number;
  storefront: Storefront;
  channelId: number;
  /** Best sellers first. */
  listingIds: string[];
}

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
    store.storefront.sendsWebhooks = false;
    for (const { sku, title, price, quantity } of onSale.filter(() => random.chance(store.share))) {
      store.listingIds.push(
        store.storefront.shop.list({ sku, title, price: formatMoney(price), quantity }).id,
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
      const product = bySku.get(store.storefront.shop.listings.get(listingId)?.sku ?? '');
      if (product) product.quantity += quantity;
    }
  }

  await write(services, actor, async (ctx) => {
    const aYearAgo = { ...ctx, at: addMs(now, -366 * DAY_MS) };
    const sourced = await withVendors(aYearAgo, await withTagsAndGroups(aYearAgo, products));
    await insertProducts(aYearAgo, await withCalculators(aYearAgo, sourced), 'shelf');
    await addGiftSets(aYearAgo, products);
  });
  await replaySales(services, accountId, sales);
  await write(services, actor, (ctx) => addOrderStories(ctx, stores));
  await write(services, actor, (ctx) => addPurchaseOrders(ctx, products));
  await write(services, actor, (ctx) =>
    addChannelCalculators(
      ctx,
      stores.map(({ channelId }) => channelId),
    ),
  );
  await addSalesHistory(services, actor, onSale);
  if (stores[0]) listStrays(stores[0].storefront.shop, onSale.slice(-12));
  for (const store of stores) await goLive(services, accountId, store);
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

async function replaySales(
  services: Services,
  accountId: number,
  sales: readonly { store: DemoStore; sale: Sale }[],
): Promise<void> {
  for (const batch of batchesOf(sales, 50)) {
    await write(services, systemActor(accountId), async (ctx) => {
      for (const { store, sale } of batch) {
        const report = toOrder(protocol.order.parse(store.storefront.shop.sell(sale)));
        await receiveOrder(
          { ...ctx, actor: systemActor(accountId, store.name, 'channel') },
          store.channelId,
          report,
        );
      }
    });
    await setImmediate();
  }
}

/** Gives a storefront today's quantities and prices, links its listings and switches pushing and webhooks on. */
async function goLive(
  services: Services,
  accountId: number,
  { storefront, channelId }: DemoStore,
): Promise<void> {
  const actor = systemActor(accountId);
  for (const listings of batchesOf([...storefront.shop.listings.values()], 250)) {
    await write(services, actor, async (ctx) => {
      const products = await productsBySku(
        ctx,
        listings.flatMap(({ sku }) => sku ?? []),
      );
      for (const listing of listings) {
        const product = products.get(skuKey(listing.sku ?? ''));
        listing.quantity = product?.quantity ?? listing.quantity;
        if (product?.price) listing.price = formatMoney(product.price);
      }
      const stored = await storeListings(
        ctx,
        channelId,
        listings.map((listing) => toListing(protocol.listing.parse(listingOf(listing)))),
        ctx.now,
      );
      await linkBySku(ctx, stored);
    });
    await setImmediate();
  }
  await updateChannel(services, actor, channelId, { enablePush: true });
  storefront.sendsWebhooks = true;
}
