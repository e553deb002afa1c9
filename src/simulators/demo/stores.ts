import { batchesOf } from '../../domain/collections.ts';
import { formatMoney } from '../../domain/money.ts';
import { skuKey } from '../../domain/products/sku.ts';
import { addMs, DAY_MS } from '../../domain/time.ts';
import type { NewChannel } from '../../domain/wire/channel.ts';
import type { ChannelClient } from '../../server/connectors/connector.ts';
import { toOrder } from '../../server/connectors/oblivia/mapping.ts';
import * as protocol from '../../server/connectors/oblivia/protocol.ts';
import { connectorFor } from '../../server/connectors/registry.ts';
import { storedTokens } from '../../server/connectors/tokens.ts';
import { read, systemActor, write, type WriteContext } from '../../server/context.ts';
import { toolsFor } from '../../server/features/channels/client.ts';
import { createChannel, updateChannel } from '../../server/features/channels/commands.ts';
import { completeSignIn, loginUrl } from '../../server/features/channels/oauth.ts';
import { pagesOf } from '../../server/features/channels/paging.ts';
import { fetchOrders } from '../../server/features/channels/poll.ts';
import { channelRow, type ChannelRow } from '../../server/features/channels/queries.ts';
import { storeListings } from '../../server/features/listing-import/store.ts';
import { linkBySku } from '../../server/features/listings/link.ts';
import { receiveOrder } from '../../server/features/orders/intake.ts';
import { productsBySku } from '../../server/features/products/queries.ts';
import type { Services } from '../../server/services.ts';
import { AmazonSimulator } from '../amazon/simulator.ts';
import { EbaySimulator } from '../ebay/simulator.ts';
import { EtsySimulator } from '../etsy/simulator.ts';
import { Storefront } from '../oblivia/storefront.ts';
import type { Random } from '../random.ts';
import type { Sale, ShopOrder } from '../shop.ts';
import { ShopifySimulator } from '../shopify/simulator.ts';
import type { Simulator, SimulatorOptions } from '../simulator.ts';

interface StorePlan {
  Platform: new (options: SimulatorOptions) => Simulator;
  name: string;
  /** How much of the catalogue it lists. */
  share: number;
  numberPrefix?: string;
  /** What its orders' ids look like, with # for a digit. */
  orderIds?: string;
  slip?: Pick<NewChannel, 'orderTitle' | 'packingCustomInfo' | 'packingFooter'>;
}

/** The busiest first. */
export const STORE_PLANS: StorePlan[] = [
  { Platform: Storefront, name: 'Web store', share: 1, numberPrefix: 'W-' },
  {
    Platform: AmazonSimulator,
    name: 'Amazon',
    share: 0.3,
    orderIds: '11#-#######-#######',
    slip: {
      orderTitle: 'Amazon Order',
      packingCustomInfo: 'To return an item, open this order in your Amazon account.',
    },
  },
  {
    Platform: ShopifySimulator,
    name: 'Shopify outlet',
    share: 0.2,
    slip: { packingFooter: 'Outlet sales are final.' },
  },
  { Platform: EbaySimulator, name: 'eBay', share: 0.1, orderIds: '1#-#####-#####' },
  { Platform: EtsySimulator, name: 'Etsy', share: 0.04, orderIds: '3#########' },
];

/** One of the demo's channels, with the simulated platform behind it. */
export interface DemoStore extends StorePlan {
  platform: Simulator;
  channel: ChannelRow;
  /** Best sellers first. */
  listingIds: string[];
}

export async function connectStore(
  services: Services,
  accountId: number,
  plan: StorePlan,
  platform: Simulator,
): Promise<DemoStore> {
  const actor = systemActor(accountId);
  const { type, settings } = platform;
  platform.sendsWebhooks = false;
  services.outbound.simulate(accountId, platform);
  const id = await createChannel(services, actor, {
    type,
    settings,
    internalName: plan.name,
    ...plan.slip,
  });
  if (platform.consent)
    await completeSignIn(services, actor, platform.consent(await loginUrl(services, actor, id)));
  const channel = await read(services, actor, (ctx) => channelRow(ctx, id));
  return { ...plan, platform, channel, listingIds: [] };
}

export function sellOn({ platform, orderIds }: DemoStore, random: Random, sale: Sale): ShopOrder {
  const id = orderIds?.replaceAll('#', () => String(random.between(0, 9)));
  return platform.shop.sell({ ...(id && { id, number: id }), ...sale });
}

/** Stores an order without asking its platform, and gives its id. */
export function receiveDirectly(
  ctx: WriteContext,
  { name, channel }: DemoStore,
  order: ShopOrder,
): Promise<number> {
  const actor = systemActor(ctx.accountId, name, 'channel');
  return receiveOrder({ ...ctx, actor }, channel.id, toOrder(protocol.order.parse(order)));
}

/** The platform's real connector, except that it does not wait for reports. */
function impatientClient(services: Services, { channel, platform }: DemoStore): ChannelClient {
  const tools = toolsFor(services, channel, storedTokens(services, 'channels', channel.id));
  return connectorFor(channel.type).connect(platform.settings, {
    ...tools,
    wait: () => Promise.resolve(),
  });
}

export async function fetchOpenOrders(services: Services, store: DemoStore): Promise<void> {
  const lastWeek = addMs(services.clock().toISOString(), -7 * DAY_MS);
  await fetchOrders(services, store.channel, impatientClient(services, store), lastWeek);
}

/** Gives a platform today's quantities and prices, links its listings, and switches pushing and webhooks on. */
export async function goLive(services: Services, store: DemoStore): Promise<void> {
  const { platform, channel } = store;
  const actor = systemActor(channel.account_id);
  const listings = [...platform.shop.listings.values()];
  const skus = listings.flatMap(({ sku }) => sku ?? []);
  const products = await read(services, actor, (ctx) => productsBySku(ctx, skus));
  for (const listing of listings) {
    const product = products.get(skuKey(listing.sku ?? ''));
    listing.quantity = Math.max(0, product?.quantity ?? listing.quantity);
    if (product?.price) listing.price = formatMoney(product.price);
  }

  const client = impatientClient(services, store);
  for await (const { items } of pagesOf((cursor) => client.listListings?.(cursor))) {
    for (const batch of batchesOf(items, 250)) {
      await write(services, actor, async (ctx) =>
        linkBySku(ctx, await storeListings(ctx, channel.id, batch, ctx.now)),
      );
    }
  }
  await write(services, actor, (ctx) => takePricesAsSent(ctx, store));
  await updateChannel(services, actor, channel.id, { enablePush: true });
  platform.sendsWebhooks = true;
}

/** Within the platforms' rate limits, sending the calculators' prices would take minutes. */
async function takePricesAsSent(
  ctx: WriteContext,
  { platform, channel }: DemoStore,
): Promise<void> {
  const sent = await ctx.db
    .updateTable('listings')
    .set((eb) => ({
      remote_price: eb.ref('target_price'),
      push_version: null,
      price_due: 0,
      drastic_at: null,
    }))
    .where('channel_id', '=', channel.id)
    .where('price_due', '=', 1)
    .returning(['sku', 'remote_price'])
    .execute();
  const prices = new Map(sent.map(({ sku, remote_price }) => [sku, remote_price]));
  for (const listing of platform.shop.listings.values()) {
    const price = prices.get(listing.sku);
    if (price) listing.price = formatMoney(price);
  }
}
