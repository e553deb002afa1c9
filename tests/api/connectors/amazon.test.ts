import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS } from '../../../src/domain/time.ts';
import { AmazonSimulator } from '../../../src/simulators/amazon/simulator.ts';
import { describeBehaviour, describeDiscounts } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(AmazonSimulator);
describeBehaviour(test);
describeDiscounts(test);

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];

describe('Amazon', () => {
  test("FBA quantities are read and never sent, and an FBA order takes none of the seller's stock", async ({
    rig,
  }) => {
    const listings = [1, 2, 3, 4].map((number) => rig.list(`FBA${number}`, 10 * number));
    for (const listing of listings) rig.platform.listings.fba.add(listing);
    const product = await rig.seller.addProduct('FBA4', 3);
    await rig.connect({
      enablePush: true,
      settings: { ...rig.platform.settings, enableFulfillmentQtyPull: '1' },
    });
    await rig.importListings();
    await rig.adjust(product, 2);

    const { id } = rig.sell(listings[3], 2);
    await rig.onlyOrder({ status: OrderStatus.Waiting });
    rig.shop.change(id, { status: 'shipped', shipped_at: rig.server.clock().toISOString() });
    await rig.onlyOrder({ status: OrderStatus.Fulfilled });
    expect(await listingOf(rig, product)).toMatchObject({
      fulfillment: 'marketplace',
      quantity: 40,
    });
    expect([await rig.seller.quantity(product), rig.platform.listings.fba.size]).toEqual([5, 4]);
  });

  test('an FBA listing that is linked by hand is found out before it is sent anything', async ({
    rig,
  }) => {
    rig.platform.listings.fba.add(rig.list('FBA', 10));
    const product = await rig.seller.addProduct('MUG', 3);
    await rig.connect({ enablePush: true });
    await rig.seller.post(`/api/product/${product.id}/listings`, {
      channel: rig.channel.id,
      locator: 'FBA',
    });
    await rig.settled();
    expect([(await listingOf(rig, product)).error, rig.platform.listings.fba.size]).toEqual([
      expect.stringContaining('Amazon fulfils'),
      1,
    ]);
  });

  test('variations become a group, named by the pattern of parent SKUs, and take the brand', async ({
    rig,
  }) => {
    const skus = [...Array.from({ length: 24 }, (_, size) => `S${size}`), 'S,24'];
    skus.forEach((sku, size) =>
      rig.list(sku, 1, { variation: { of: 'Boot', options: { Size: `${size}` } } }),
    );
    const settings = {
      ...rig.platform.settings,
      brand: 'Tarn',
      groupSkuPattern: '{base_sku}-PARENT',
    };
    await rig.connect({ settings });
    await rig.importListings();

    const { seller } = rig;
    const listings = (await seller.get('/api/remote-listings')).listings.data;
    expect(listings.map(({ options }) => options.Size)).toEqual(skus.map((_, size) => `${size}`));
    const { product } = await seller.post(
      `/api/remote-listings/create-product/${listings[24].id}`,
      {},
    );
    expect(product).toMatchObject({ attributes: { Size: '24' }, detail: { brand: 'Tarn' } });
    expect(product.group).toMatchObject({
      title: 'Boot',
      base_sku: 'Boot',
    });
  });

  test('an awkward SKU is repriced, and keeps its business price', async ({ rig }) => {
    const listing = rig.list('CAFÉ/12" +A,B', 5);
    rig.platform.listings.businessPrices.set(listing, 8);
    const [product] = await rig.goLive(listing);
    await rig.seller.put(`/api/products/${product.id}`, { price: '19.99' });
    await rig.until(() => expect(listing.price).toBe('19.99'));
    expect(rig.platform.listings.businessPrices.get(listing)).toBe(8);
  });

  test('S8: a request to cancel holds the order, and a shipment without tracking says what Amazon needs', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 5);
    await rig.goLive(listing);
    const { id } = rig.sell(listing);
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    rig.shop.change(id, { cancel_requested: true });
    await rig.onlyOrder({ status: OrderStatus.Check, hold: 'cancel_requested' });
    await rig.seller.post(`/api/orders/${order.id}/release`);
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({
      confirmation: 'failed',
      confirmation_error: expect.stringContaining('needs a tracking number'),
    });
  });

  test('the rest of an order that was shipped in part is confirmed under its own number', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 5);
    await rig.goLive(listing);
    const { id, lines } = rig.sell(listing, 3);
    rig.shop.change(id, {
      lines: [{ ...lines[0], shipped_quantity: 1 }],
      tracking: [{ number: 'FIRST', carrier: 'UPS' }],
    });
    const order = await rig.onlyOrder({
      status: OrderStatus.Ready,
      detail: { tracking: [{ number: 'FIRST' }] },
    });
    await rig.seller.command('order.addTracking', {
      orderId: order.id,
      client_id: randomUUID(),
      number: 'REST',
    });
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(rig.shop.orders.get(id)).toMatchObject({
      status: 'shipped',
      tracking: [{ number: 'FIRST' }, { number: 'REST' }],
    });
  });

  test('the seller is warned before the client secret expires', async ({ rig }) => {
    const estimatedLwaExpiration = new Date(rig.server.clock().getTime() + 3 * DAY_MS)
      .toISOString()
      .slice(0, 10);
    await rig.connect({ settings: { ...rig.platform.settings, estimatedLwaExpiration } });
    await rig.makeSweepDue();
    await rig.until(async () =>
      expect(JSON.stringify(await rig.seller.get('/api/notifications'))).toContain(
        'Renew the connection to Store',
      ),
    );
  });
});
