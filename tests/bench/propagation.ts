import { setTimeout } from 'node:timers/promises';
import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { EbaySimulator } from '../../src/simulators/ebay/simulator.ts';
import { EtsySimulator } from '../../src/simulators/etsy/simulator.ts';
import { ShopifySimulator } from '../../src/simulators/shopify/simulator.ts';
import { eventually } from '../support/eventually.ts';
import { connectPlatform } from '../support/platforms.ts';
import { TestServer } from '../support/server.ts';
import { ms, percentile } from './measure.ts';

const SALES = 60;
const STOCK = 900;
/** Slow enough for every platform's rate limit. */
const BETWEEN_SALES_MS = 600;

/** From a sale on Shopify, by way of its webhook, to the lower quantity on Amazon, eBay and Etsy. */
export async function benchPropagation() {
  // As in production: nothing here may be found by a fast tick.
  const server = await TestServer.start({ timing: { tickMs: 5000 } });
  const platforms = await Promise.all(
    [ShopifySimulator, AmazonSimulator, EbaySimulator, EtsySimulator].map((Platform) =>
      new Platform({ name: 'Bench', clock: server.clock }).listen(),
    ),
  );
  try {
    const seller = await server.seller();
    const { sku, title, price } = await seller.addProduct('MUG', STOCK);
    const [, ...followers] = platforms.map(({ shop }) =>
      shop.list({ id: sku, sku, title, price, quantity: STOCK }),
    );
    for (const platform of platforms) await connectPlatform(server, seller, platform);
    await eventually(() => platforms[0].webhookUrl);

    const samples = [];
    for (let sold = 1; sold <= SALES; sold++) {
      await setTimeout(BETWEEN_SALES_MS);
      const startedAt = performance.now();
      platforms[0].shop.sell({ items: [{ listingId: sku, quantity: 1 }] });
      await eventually(() => followers.every(({ quantity }) => quantity === STOCK - sold));
      samples.push(performance.now() - startedAt);
    }
    const p95 = percentile(samples, 0.95);
    return [
      {
        measure: "Sale to three other channels' quantities, p95",
        ours: ms(p95),
        result: `median ${ms(percentile(samples, 0.5))}`,
        target: 'under 1 s',
        met: p95 < 1000,
      },
    ];
  } finally {
    await server.stop();
    await Promise.all(platforms.map((platform) => platform.stop()));
  }
}
