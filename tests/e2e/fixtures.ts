import { test as base, expect } from '@playwright/test';
import { FaultProxy } from '../support/fault-proxy.ts';
import { TestServer } from '../support/server.ts';
import { App } from './app.ts';

export const SIZES = {
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1440, height: 900 } },
};

/** The production build, served by a server of the test's own through a network that the test controls. */
export const test = base.extend({
  async server({}, use) {
    const server = await TestServer.start({ built: true });
    await use(server);
    const faults = await server.faults().finally(() => server.stop());
    expect(faults).toEqual([]);
  },

  async network({ server }, use) {
    const proxy = await FaultProxy.start(server.url);
    await use(proxy);
    await proxy.stop();
  },

  async seller({ server }, use) {
    await use(await server.seller());
  },

  async app({ page, context, network }, use) {
    const uncaught = [];
    context.on('weberror', (error) => uncaught.push(error.error().stack || error.error().message));
    await use(new App(page, network.url));
    expect(uncaught).toEqual([]);
  },

  /** Opens another tab of the same browser. */
  async newTab({ context, network }, use) {
    await use(async () => new App(await context.newPage(), network.url));
  },
});

/** A product and this many Ready orders for it, numbered from A1. */
export async function ordersToPack(seller, count) {
  const product = await seller.addProduct('MUG', 10);
  const orders = [];
  for (let number = 1; number <= count; number++)
    orders.push(await seller.addOrder(product, 1, { external_id: `A${number}` }));
  return { product, orders };
}

export async function statusesOf(seller) {
  return (await seller.orders()).map(({ status }) => status);
}

/** As in Safari and Firefox, so that only the page's own retries can send. */
export function withoutBackgroundSync(context) {
  return context.addInitScript(() => delete globalThis.ServiceWorkerRegistration?.prototype.sync);
}

export { expect };
