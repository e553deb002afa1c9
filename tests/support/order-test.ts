import { expect } from 'vitest';
import { test as base, sell } from './api-test.ts';

export const MAYA = {
  name: 'Maya Chen',
  line1: '12 North Maple Avenue',
  line2: 'Apt 4',
  city: 'Portland',
  region: 'OR',
  postal_code: '97205',
  country: 'US',
  phone: '503-555-0142',
};

/** A connected storefront whose webhooks the test delivers itself, so that it knows when each is stored. */
export async function quietStore(server, seller, products) {
  const store = await server.storefront(products);
  store.sendsWebhooks = false;
  const channel = await seller.connect(store);
  async function report(order) {
    expect(await store.deliver(order)).toBe(200);
    return (await seller.orders(`channel=${channel.id}&externalId=${order.id}`))[0];
  }
  return {
    store,
    channel,
    report,
    /** Sells one of the first product, and gives the order as it was stored. */
    order: (details = {}) => report(sell(store, products[0], 1, details)),
    change: (order, changes) => report(store.shop.change(order.external_id, changes)),
  };
}

/** Adds `mug`, a product with 10 in stock, and `shop`, a quiet store that lists it. */
export const test = base.extend({
  async mug({ seller }, use) {
    await use(await seller.addProduct('MUG', 10));
  },

  async shop({ server, seller, mug }, use) {
    await use(await quietStore(server, seller, [mug]));
  },
});
