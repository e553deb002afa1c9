import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { MINUTE_MS } from '../../src/domain/time.ts';
import { CONNECTORS } from '../../src/server/connectors/registry.ts';
import { Random } from '../../src/simulators/random.ts';
import { refusal } from '../../src/simulators/simulator.ts';
import { test } from '../support/api-test.ts';
import { connectPlatform, PLATFORMS } from '../support/platforms.ts';

const SEED = Number(process.env.SIMULATION_SEED ?? 1);
const STEPS = 70;
const STOCK = 200;
const SKUS = ['MUG', 'CAP', 'TEE-S', 'TEE-M'];

/** Throttles or fails one call in five, and loses the answer to one in ten that had its effect. */
function makeUnreliable(platform, random, faults) {
  const fault = (status) => (faults.add(status), status);
  platform.intercept = () => (random.chance(0.2) ? fault(random.pick([429, 500, 503])) : undefined);
  platform.onExchange = ({ request, response }) => {
    // A refresh token that is used up with a lost answer can only be replaced by signing in again.
    if (platform.type === 'etsy' && request.url.pathname.endsWith('/token')) return;
    if (response.status < 300 && random.chance(0.1)) throw refusal(fault(502), 'Bad gateway.');
  };
}

test('sales at random on all eleven platforms, while they throttle and fail, end right everywhere', async ({
  ownServer,
}) => {
  const server = await ownServer({ timing: { pollEveryMs: MINUTE_MS } });
  const seller = await server.seller();
  const random = new Random(SEED);
  const truth = [];
  for (const sku of SKUS) truth.push({ ...(await seller.addProduct(sku, STOCK)), quantity: STOCK });

  const stores = [];
  for (const Platform of PLATFORMS) {
    const platform = await new Platform({
      name: 'Fern',
      clock: server.clock,
      pageSize: 3,
    }).listen();
    onTestFinished(() => platform.stop());
    for (const { sku, title, price } of truth) {
      const variation = sku.startsWith('TEE')
        ? { of: 'Tee', options: { Size: sku.at(-1) } }
        : undefined;
      platform.shop.list({ id: sku, sku, title, price, quantity: STOCK, variation });
    }
    stores.push({ platform, channel: await connectPlatform(server, seller, platform) });
  }
  expect(stores).toHaveLength(CONNECTORS.filter(({ hidden }) => !hidden).length);
  const selling = stores.filter(({ channel }) => !channel.noOrders);
  const faults = new Set();
  stores.forEach(({ platform }, index) =>
    makeUnreliable(platform, new Random(SEED + index), faults),
  );

  const trackingOf = ({ id }) => `94001118992231974${String(id).padStart(5, '0')}`;
  async function shipWhatIsReady() {
    for (const order of await seller.orders(`status=${OrderStatus.Ready}`)) {
      const tracking = { client_id: randomUUID(), number: trackingOf(order), carrier: 'USPS' };
      await seller.command('order.addTracking', { orderId: order.id, ...tracking });
      await seller.mark(order, OrderStatus.Shipped);
    }
  }

  for (let step = 0; step < STEPS; step++) {
    const product = random.pick(truth);
    const { platform } = selling[step] ?? random.pick(selling);
    const quantity = random.between(1, 3);
    platform.shop.sell({ items: [{ listingId: product.sku, quantity }] });
    product.quantity -= quantity;
    if (random.chance(0.15)) {
      product.price = `${random.between(11, 40)}.95`;
      await seller.put(`/api/products/${product.id}`, { price: product.price });
    }
    if (random.chance(0.1)) {
      product.quantity += 5;
      await seller.command('stock.adjust', { productId: product.id, delta: 5 });
    }
    if (random.chance(0.05)) random.pick(stores).platform.expireTokens?.();
    if (random.chance(0.2)) await shipWhatIsReady();
    server.clockOffsetMs += random.between(1, 40) * 1000;
    await setTimeout(30);
  }
  expect(faults.size).toBe(4);
  for (const { platform } of stores) Object.assign(platform, { intercept() {}, onExchange() {} });

  async function expectAllRight() {
    const orders = await seller.orders();
    for (const { platform, channel } of stores) {
      const { type, shop } = platform;
      const own = orders.filter((order) => order.channel === channel.id);
      const confirmed = [...shop.orders.values()].map(({ status, tracking = [] }) =>
        [status, ...tracking.map(({ number }) => number)].join(),
      );
      expect(confirmed.sort(), type).toEqual(
        own.map((order) => `shipped,${trackingOf(order)}`).sort(),
      );
      expect([...shop.listings.values()], type).toMatchObject(
        truth.map(({ sku, quantity, price }) => ({ sku, quantity, price })),
      );
      expect(await seller.channel(channel), type).toMatchObject({
        error: null,
        listings: { queued: 0, failed: 0 },
      });
    }
    expect(orders.map(({ confirmation }) => confirmation)).toEqual(Array(STEPS).fill('sent'));
  }
  await vi.waitFor(
    async () => {
      server.clockOffsetMs += MINUTE_MS;
      await shipWhatIsReady();
      await expectAllRight();
    },
    { timeout: 80_000, interval: 150 },
  );
  for (const product of truth) expect(await seller.quantity(product)).toBe(product.quantity);
  expect(await server.faults()).toEqual([]);
});
