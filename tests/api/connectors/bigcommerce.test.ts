import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS } from '../../../src/domain/time.ts';
import { BigCommerceSimulator } from '../../../src/simulators/bigcommerce/simulator.ts';
import {
  describeBehaviour,
  describeCheckingFirst,
  describeDiscounts,
} from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(BigCommerceSimulator);
describeBehaviour(test);
describeDiscounts(test);
describeCheckingFirst(test);

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];
const addTracking = (rig, order, number, carrier?) =>
  rig.seller.command('order.addTracking', {
    orderId: order.id,
    client_id: randomUUID(),
    number,
    carrier,
  });

describe('the store', () => {
  test("one of several locations has to be named, and the others' stock is not counted", async ({
    rig,
  }) => {
    const { settings, catalogue } = rig.platform;
    const connect = (changes) => rig.connect({ settings: { ...settings, ...changes } });
    await expect(connect({ accessToken: 'wrong' })).rejects.toThrow(
      'did not accept the credentials',
    );
    catalogue.locations.push('Shop floor');
    await expect(connect({})).rejects.toThrow('Packhouse keeps: Warehouse, Shop floor.');

    rig.list('MUG', 7);
    await connect({
      location: 'warehouse',
      storeHash: `https://api.bigcommerce.com/stores/${settings.storeHash}/v3/`,
    });
    await rig.importListings();
    expect((await rig.seller.get('/api/remote-listings')).listings.data).toMatchObject([
      { quantity: 7 },
    ]);
  });

  test('a quota that other apps have used up is waited out for as long as its header says', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    await rig.settled();
    let writes = 0;
    rig.platform.intercept = ({ method }) =>
      void (method === 'PUT' && writes++ === 0 && rig.platform.useUpQuota());
    await rig.adjust(mug, 2);
    await rig.until(() => expect(listing.quantity).toBe(12));
    expect([writes, (await rig.seller.get(`/api/channels/${rig.channel.id}/log`)).log]).toEqual([
      2,
      [],
    ]);
  });

  test('a webhook needs our key and the signature, is answered despite the quota, and is renewed', async ({
    rig,
  }) => {
    const { platform } = rig;
    await rig.connect();
    const post = async (headers) =>
      (await fetch(platform.webhookUrl, { method: 'POST', body: '{}', headers })).status;
    expect([await post({}), await post(platform.hooks[0].headers)]).toEqual([401, 401]);
    platform.useUpQuota();
    expect(await platform.deliver(rig.sell(rig.list('MUG', 3)))).toBe(200);

    for (const hook of platform.hooks) hook.is_active = false;
    await rig.makeSweepDue();
    await rig.until(() =>
      expect(platform.hooks.map((hook) => hook.is_active)).toEqual([true, true, true]),
    );
  });
});

describe('stock and prices', () => {
  test('variants that share a quantity, and products without one, are sent nothing', async ({
    rig,
  }) => {
    const listings = [rig.list('CARD', 3), ...rig.listColours()];
    const { catalogue } = rig.platform;
    catalogue.tracking.set(catalogue.idsOf(listings[0]).product_id, 'none');
    catalogue.tracking.set(catalogue.idsOf(listings[1]).product_id, 'product');
    const [card, beige] = await rig.goLive(...listings);
    for (const product of [card, beige]) await rig.adjust(product, 5);
    expect((await rig.detail()).listings.queued).toBe(0);
    expect((await listingOf(rig, card)).unmanaged).toContain('does not track');
    expect((await listingOf(rig, beige)).unmanaged).toContain('shares one quantity');
  });

  test('a second quantity waits until the first is applied, and one that never is says so', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    await rig.settled();
    const { catalogue } = rig.platform;
    catalogue.lagMs = 600;
    const quantityAtWrite = [];
    rig.platform.intercept = async ({ method }) => {
      if (method === 'PUT' && quantityAtWrite.push(listing.quantity) === 1)
        await rig.adjust(mug, -1);
    };
    await rig.adjust(mug, -1);
    await expect.poll(() => quantityAtWrite).toEqual([10, 9]);
    await rig.settled();
    expect(listing.quantity).toBe(8);

    catalogue.lagMs = DAY_MS;
    await rig.adjust(mug, -1);
    await rig.settled();
    expect((await listingOf(rig, mug)).error).toContain('did not show it');
  });

  test('a price that is refused, inside a 207 or with its whole call, holds up no other', async ({
    rig,
  }) => {
    const listings = [
      ...Array.from({ length: 12 }, (_, index) => rig.list(`P${index}`, 5)),
      ...rig.listColours(),
    ];
    const products = await rig.goLive(...listings);
    const locked = [listings[3], listings[12]];
    for (const listing of locked) rig.platform.catalogue.locked.add(listing);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: false });
    for (const { id } of products) await rig.seller.put(`/api/products/${id}`, { price: '19.99' });
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: true });
    await rig.settled();
    expect(listings.filter(({ price }) => price !== '19.99')).toEqual(locked);
    expect((await rig.detail()).listings.failed).toBe(2);
  });
});

describe('orders', () => {
  test('lines come through their own pages, and a download has no address and takes no stock', async ({
    rig,
  }) => {
    const listings = [1, 2, 3, 4].map((number) => rig.list(`P${number}`, 9));
    const products = await rig.goLive(...listings);
    Object.assign(rig.platform, { linksConsignments: true, sendsWebhooks: false });
    rig.sell(rig.list('BASKET', 1), 1, { status: '0' });
    const sale = rig.shop.sell({
      items: listings.map(({ id }) => ({ listingId: id, quantity: 3 })),
    });
    Object.assign(sale.lines[3], {
      cancelled_quantity: 1,
      shipped_quantity: 1,
      personalisation: 'Ada',
    });
    rig.sell(listings[0], 1, { status: '10' }).lines[0].digital = true;

    await rig.until(async () =>
      expect(await rig.seller.orders()).toMatchObject([
        { status: OrderStatus.Ready, lines: [{}, {}, {}, { personalisation: 'Engraving: Ada' }] },
        { status: OrderStatus.Virtual },
      ]),
    );
    expect(await rig.seller.quantity(products[0])).toBe(6);
    expect(await rig.seller.stock(products[3])).toEqual({ on_hand: 8, reserved: 1, quantity: 7 });
  });

  test('one with two addresses needs a look, and is then shipped to each', async ({ rig }) => {
    const listings = rig.listColours();
    await rig.goLive(...listings);
    const sale = rig.shop.sell({
      items: listings.map(({ id }) => ({ listingId: id, quantity: 1 })),
    });
    rig.platform.orders.split.add(sale.id);
    const order = await rig.onlyOrder({ status: OrderStatus.Check });
    await rig.seller.post(`/api/orders/${order.id}/release`);
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(rig.platform.orders.parcelsOf(sale).map(({ items }) => items.length)).toEqual([1, 1]);
  });

  test('tracking that is added later goes on the shipment that exists', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const sale = rig.sell(listing);
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    for (const number of ['JD1', 'JD2', 'JD3']) {
      await addTracking(rig, order, number, 'DHL Express');
      await rig.onlyOrder({ confirmation: 'sent' });
    }
    expect(rig.platform.orders.parcelsOf(sale)).toMatchObject([
      {
        tracking_number: 'JD1',
        shipping_provider: '',
        tracking_carrier: 'dhl',
        comments: 'Tracking number: JD2\nTracking number: JD3',
      },
    ]);
  });

  test('a pick-up is completed without a shipment, and a refund afterwards is a return', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    const sale = rig.sell(listing, 2, { pick_up: true, status: '8' });
    const order = await rig.onlyOrder({ status: OrderStatus.Packed, detail: { pickUp: true } });
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(rig.shop.orders.get(sale.id).status).toBe('10');

    sale.lines[0].cancelled_quantity = 1;
    rig.shop.change(sale.id, { status: 'partially_returned' });
    await rig.onlyOrder({ status: OrderStatus.PartiallyReturned });
    expect(await rig.seller.quantity(mug)).toBe(8);
  });
});
