import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS, MINUTE_MS } from '../../../src/domain/time.ts';
import { WalmartSimulator } from '../../../src/simulators/walmart/simulator.ts';
import { describeBehaviour } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(WalmartSimulator);
describeBehaviour(test, { showsUnpaidOrders: false });

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];
const daysAgo = (rig, days) => new Date(rig.server.clock() - days * DAY_MS).toISOString();
const track = (rig, order, number, carrier) =>
  rig.seller.command('order.addTracking', {
    orderId: order.id,
    client_id: randomUUID(),
    number,
    carrier,
  });

describe('Walmart orders', () => {
  test('an order is acknowledged once, and its units are not deducted twice', async ({ rig }) => {
    const listing = rig.list('MUG 12/oz', 10);
    await rig.goLive(listing);
    rig.platform.intercept = ({ url }) => (url.pathname.endsWith('/acknowledge') ? 423 : undefined);
    const sale = rig.sell(listing, 2);
    // Meanwhile the quantity is still sent, and Walmart takes the reserved units off it again.
    await rig.until(() => expect(listing.quantity).toBe(6));

    let calls = 0;
    rig.platform.intercept = ({ url }) =>
      void (calls += Number(url.pathname.endsWith('/acknowledge')));
    rig.loseAnswer(() => rig.platform.orders.acknowledged.has(sale.id));
    await rig.until(() => expect(listing.quantity).toBe(8));
    expect(calls).toBe(1);
  });

  test("each line's units have their own status, and only the open ones are shipped", async ({
    rig,
  }) => {
    const listings = [rig.list('MUG', 10), rig.list('CAP', 10)];
    const [mug, cap] = await rig.goLive(...listings);
    const sale = rig.shop.sell({
      items: listings.map(({ id }) => ({ listingId: id, quantity: 3 })),
    });
    const [first, second] = sale.lines;
    const lines = [
      { ...first, cancelled_quantity: 1 },
      { ...second, shipped_quantity: 2 },
    ];
    rig.shop.change(sale.id, { lines });
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    expect([await rig.seller.stock(mug), await rig.seller.stock(cap)]).toMatchObject([
      { on_hand: 10, reserved: 2 },
      { on_hand: 8, reserved: 1 },
    ]);

    await track(rig, order, 'PONY1', 'Pony Post');
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(rig.shop.orders.get(sale.id).tracking).toEqual([
      { number: 'PONY1', carrier: 'Pony Post' },
    ]);
    rig.shop.change(sale.id, { status: 'partially_returned' });
    await rig.onlyOrder({ status: OrderStatus.PartiallyReturned });
    rig.shop.change(sale.id, { status: 'returned' });
    await rig.onlyOrder({ status: OrderStatus.Returned });
  });

  test('S8: a wish to cancel holds the order, and shipping it anyway overrides that', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    rig.sell(listing, 1, { cancel_requested: true });
    const order = await rig.onlyOrder({ status: OrderStatus.Check });
    await rig.seller.post(`/api/orders/${order.id}/release`);
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'failed' });
    await track(rig, order, '1Z999', 'ups');
    await rig.onlyOrder({ confirmation: 'sent' });
  });

  test('what Walmart fulfils takes no stock, is not acknowledged and is sent nothing', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    rig.platform.wfs.add(listing);
    const [mug] = await rig.goLive(listing);
    const sale = rig.sell(listing, 2);
    await rig.onlyOrder({ status: OrderStatus.Waiting, detail: { fulfilledBy: 'marketplace' } });
    rig.shop.change(sale.id, { status: 'shipped', shipped_at: daysAgo(rig, 0) });
    await rig.onlyOrder({ status: OrderStatus.Fulfilled });
    await rig.adjust(mug, 5);
    await rig.settled();
    expect([await rig.seller.quantity(mug), listing.quantity]).toEqual([15, 8]);
    expect(rig.platform.orders.acknowledged.size).toBe(0);
  });

  test('orders older than a week are found, and more than one search can show', async ({ rig }) => {
    const listing = rig.list('MUG', 20);
    rig.platform.mostOrders = 4;
    for (const days of [50, 40, 30, 20, 10, 1])
      rig.sell(listing, 1, { created_at: daysAgo(rig, days), status: 'cancelled' });
    await rig.connect();
    expect(await rig.seller.orders()).toHaveLength(6);
  });
});

describe('Walmart listings', () => {
  test("replacements turn Walmart's SKUs into ours, and Walmart is told its own", async ({
    rig,
  }) => {
    const listing = rig.list('WM_MUG_RED', 10);
    const mug = await rig.seller.addProduct('MUG.RED', 10);
    const connect = (lists) =>
      rig.connect({
        enablePush: true,
        settings: { ...rig.platform.settings, skuReplacer: JSON.stringify(lists) },
      });
    await expect(connect({ replace: [''], with: ['-'] })).rejects.toThrow(
      'needs a text to replace',
    );
    await connect({ replace: ['WM_', '_'], with: ['', '.'] });
    rig.sell(listing);
    await rig.onlyOrder({ lines: [{ product_id: mug.id }] });
    expect((await rig.importListings()).counts).toMatchObject({ linked: 1 });
    await rig.adjust(mug, 3);
    await rig.until(() => expect(listing.quantity).toBe(12));
  });

  test('stock at several ship nodes is left alone until one is named', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    rig.platform.elsewhere.set(listing, 40);
    const [mug] = await rig.goLive(listing);
    expect((await listingOf(rig, mug)).unmanaged).toContain('several ship nodes');
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { settings: { shipNode: '10002' } });
    await rig.importListings();
    await rig.until(() => expect(rig.platform.elsewhere.get(listing)).toBe(10));
  });

  test("many prices go in one feed, each with its own result, and a feed's pause holds up no quantity", async ({
    rig,
  }) => {
    const listings = Array.from({ length: 8 }, (_, index) => rig.list(`P${index}`, 5));
    const products = await rig.goLive(...listings);
    const { feeds } = rig.platform.prices;
    const channelPath = `/api/channels/${rig.channel.id}`;
    async function reprice(priceOf) {
      await rig.seller.put(channelPath, { enablePush: false });
      for (const [index, { id }] of products.entries())
        await rig.seller.put(`/api/products/${id}`, { price: priceOf(index) });
      await rig.seller.put(channelPath, { enablePush: true });
    }
    await reprice((index) => (index === 7 ? '0.50' : '11.00'));
    await rig.settled();
    expect(listings.map(({ price }) => price)).toEqual([...Array(7).fill('11.00'), '10.00']);
    expect((await listingOf(rig, products[7])).error).toContain('below the lowest');

    await reprice(() => '12.00');
    await rig.adjust(products[0], -5);
    await expect.poll(() => listings[0].quantity).toBe(0);
    await rig.settled();
    expect(new Set(listings.map(({ price }) => price))).toEqual(new Set(['12.00']));
    expect([feeds.length, feeds[1].readyAtMs - feeds[0].readyAtMs >= 6 * MINUTE_MS]).toEqual([
      2,
      true,
    ]);
    expect((await rig.detail()).listings.failed).toBe(0);
  });

  test('prices that are throttled wait by themselves', async ({ rig }) => {
    const listing = rig.list('MUG', 5);
    const [mug] = await rig.goLive(listing);
    rig.platform.intercept = ({ url }) => (url.pathname === '/v3/price' ? 429 : undefined);
    await rig.seller.put(`/api/products/${mug.id}`, { price: '11.00' });
    await rig.until(async () =>
      expect((await rig.seller.get(`/api/channels/${rig.channel.id}/log`)).log[0]?.text).toContain(
        'Prices wait',
      ),
    );
    await rig.adjust(mug, 1);
    await expect.poll(() => listing.quantity).toBe(6);
    rig.platform.intercept = () => undefined;
    await rig.settled();
    expect(listing.price).toBe('11.00');
  });

  test.for([
    ['/v3/price', 'Sending prices keeps failing.'],
    ['/acknowledge', 'Acknowledging orders keeps failing.'],
  ])('calls to %s that keep failing are announced once', async ([path, words], { rig }) => {
    const listing = rig.list('MUG', 5);
    const [mug] = await rig.goLive(listing);
    rig.platform.intercept = ({ url }) => (url.pathname.endsWith(path) ? 500 : undefined);
    await rig.seller.put(`/api/products/${mug.id}`, { price: '11.00' });
    rig.sell(listing);

    const holding = (entries) => entries.filter((entry) => JSON.stringify(entry).includes(words));
    await rig.until(async () => {
      rig.server.clockOffsetMs += MINUTE_MS;
      const { log } = await rig.seller.get(`/api/channels/${rig.channel.id}/log`);
      expect(holding(log).length).toBeGreaterThan(1);
    });
    expect(holding((await rig.seller.get('/api/notifications')).messages)).toHaveLength(1);
  });
});
