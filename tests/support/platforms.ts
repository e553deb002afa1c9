import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { BigCommerceSimulator } from '../../src/simulators/bigcommerce/simulator.ts';
import { EbaySimulator } from '../../src/simulators/ebay/simulator.ts';
import { EtsySimulator } from '../../src/simulators/etsy/simulator.ts';
import { MetaSimulator } from '../../src/simulators/meta/simulator.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { ShopifySimulator } from '../../src/simulators/shopify/simulator.ts';
import { SquareSimulator } from '../../src/simulators/square/simulator.ts';
import { SquarespaceSimulator } from '../../src/simulators/squarespace/simulator.ts';
import { WalmartSimulator } from '../../src/simulators/walmart/simulator.ts';
import { WooCommerceSimulator } from '../../src/simulators/woocommerce/simulator.ts';
import { eventually } from './eventually.ts';

export const PLATFORMS = [
  AmazonSimulator,
  BigCommerceSimulator,
  EbaySimulator,
  EtsySimulator,
  MetaSimulator,
  ShopifySimulator,
  SquareSimulator,
  SquarespaceSimulator,
  WalmartSimulator,
  WooCommerceSimulator,
  Storefront,
];

/** Connects a simulated platform, signing in where it wants that, and links its listings by SKU. */
export async function linkPlatform(seller, platform, internalName, whileWaiting = () => {}) {
  const { type, settings } = platform;
  const body = { type, settings, internalName, enablePush: true };
  const { channel } = await seller.post('/api/channels', body);
  if (channel.awaitsSignIn) {
    const { url } = await seller.get(`/api/channels/${channel.id}/oauth-login-url`);
    await seller.post('/api/channels/oauth', { url: platform.consent(url) });
  }
  const { task } = await seller.post(`/api/remote-listings/init-job/${channel.id}`);
  await eventually(async () => {
    whileWaiting();
    return (await seller.get(`/api/tasks/${task.id}`)).task.status === 'done';
  });
  return channel;
}

/** The same on a `TestServer`. Reports and rate limits take minutes, so its clock runs fast meanwhile. */
export function connectPlatform(server, seller, platform) {
  server.simulate(seller, platform);
  return linkPlatform(seller, platform, platform.type, () => (server.clockOffsetMs += 2000));
}
