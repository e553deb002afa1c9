import { test as base, expect } from 'vitest';
import { TestServer } from './server.ts';

/** One server for each file, and in it a fresh account for each test. */
export const test = base.extend({
  sharedServer: [
    async ({}, use) => {
      const server = await TestServer.start();
      await use(server);
      await server.stop();
    },
    { scope: 'file' },
  ],

  async server({ sharedServer }, use) {
    await use(sharedServer);
    sharedServer.clockOffsetMs = 0;
    expect(await sharedServer.faults()).toEqual([]);
  },

  async seller({ server }, use) {
    await use(await server.seller());
  },

  /** Starts servers of the test's own, for tests that need an empty one or restart it. */
  async ownServer({}, use) {
    const started = [];
    await use(async (options) => {
      started.push(await TestServer.start(options));
      return started.at(-1);
    });
    for (const server of started) await server.stop();
  },
});

export function sell(storefront, product, quantity = 1, details = {}) {
  return storefront.shop.sell({ items: [{ listingId: product.sku, quantity }], ...details });
}

export function shown(storefront, product) {
  return storefront.shop.listings.get(product.sku);
}
