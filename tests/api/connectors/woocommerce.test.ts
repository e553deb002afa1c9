import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { MINUTE_MS } from '../../../src/domain/time.ts';
import { WooCommerceSimulator } from '../../../src/simulators/woocommerce/simulator.ts';
import { describeBehaviour, describeCheckingFirst } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(WooCommerceSimulator);
describeBehaviour(test);
describeCheckingFirst(test);

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];

describe('reaching the store', () => {
  test('each obstacle is explained, and the setting that it names gets past it', async ({
    rig,
  }) => {
    const { platform } = rig;
    const connect = (changes) => rig.connect({ settings: { ...platform.settings, ...changes } });
    await expect(connect({ storeUrl: 'http://woocommerce.example' })).rejects.toThrow('https://');
    await expect(connect({ consumerSecret: 'cs_wrong' })).rejects.toThrow('secret is invalid');
    platform.gate.isReadOnly = true;
    await expect(connect({})).rejects.toThrow('does not have write permissions');
    platform.gate.isReadOnly = false;

    platform.gate.dropsHeader = true;
    await expect(connect({})).rejects.toThrow('another way of sending the keys');
    await connect({ authentication: 'query', storeUrl: `${platform.settings.storeUrl}/wp-admin/` });
    expect(rig.channel.externalName).toBe('woocommerce.example');

    const change = (settings) => rig.seller.put(`/api/channels/${rig.channel.id}`, { settings });
    platform.gate.seesHttps = false;
    platform.hasPlainPermalinks = true;
    await expect(change({ authentication: 'signature' })).rejects.toThrow('plain permalinks');
    await change({ authentication: 'signature', plainPermalinks: '1' });
    rig.sell(rig.list('MUG', 3));
    await rig.onlyOrder({ status: OrderStatus.Ready });
    expect(JSON.stringify(rig.server.logs)).not.toContain(platform.settings.consumerSecret);
  });

  test.for([200, 403, 404])(
    'a web page with status %i is an outage, which blames no listing',
    async (status, { rig }) => {
      const listing = rig.list('MUG', 10);
      const [mug] = await rig.goLive(listing);
      rig.platform.pageInstead = status;
      await rig.adjust(mug, 2);
      await rig.until(async () =>
        expect((await rig.detail()).error).toMatch(/page instead of data|API was not found/),
      );
      rig.platform.pageInstead = undefined;
      await rig.settled();
      expect([listing.quantity, (await listingOf(rig, mug)).error]).toEqual([12, null]);
    },
  );

  test('the ping is answered, a forgery refused, and a webhook that was switched off comes back', async ({
    rig,
  }) => {
    const { platform } = rig;
    await rig.connect();
    expect(platform.pings).toEqual([200, 200, 200]);
    const forged = {
      method: 'POST',
      body: '{"id":1001}',
      headers: { 'x-wc-webhook-signature': 'guess' },
    };
    expect((await fetch(platform.webhookUrl, forged)).status).toBe(401);

    platform.outage = 503;
    expect(await platform.deliver(rig.sell(rig.list('MUG', 3)))).toBe(200);
    platform.outage = undefined;

    for (const hook of platform.webhooks) hook.status = 'disabled';
    await rig.makeSweepDue();
    await rig.until(() =>
      expect(platform.webhooks.map(({ status }) => status)).toEqual(['active', 'active', 'active']),
    );
  });
});

describe('stock', () => {
  test('an item that fails inside its batch, or whose quantity is ignored, says so', async ({
    rig,
  }) => {
    const [beige, black] = rig.listColours();
    const listings = [rig.list('MUG', 10), beige, black];
    const products = await rig.goLive(...listings);
    rig.platform.products.managesStock = false;
    rig.platform.products.locked.add(beige);
    await rig.seller.push(
      ...products.map(({ id }) => ({ name: 'stock.adjust', args: { productId: id, delta: 2 } })),
    );
    await rig.settled();
    expect(listings.map(({ quantity }) => quantity)).toEqual([10, 3, 4]);
    expect(await Promise.all(products.map((each) => listingOf(rig, each)))).toMatchObject([
      { error: expect.stringContaining('ignored the quantity') },
      { error: 'WooCommerce refused it: This product is locked.' },
      { quantity: 4 },
    ]);
  });

  test("a variation is never split from its product's stock, nor linked by its product's SKU", async ({
    rig,
  }) => {
    const [beige, black] = rig.listColours();
    rig.list('RED', 1, { sku: null, variation: { of: 'Tea & Cake', options: { Colour: 'Red' } } });
    const { unmanaged } = rig.platform.products;
    unmanaged.set(beige, 'parent');
    const products = await rig.goLive(beige, black);
    unmanaged.set(black, 'parent');
    for (const product of products) await rig.adjust(product, 5);
    await rig.settled();

    expect([beige.quantity, black.quantity, unmanaged.size]).toEqual([3, 2, 2]);
    expect((await listingOf(rig, products[0])).unmanaged).toContain("shares its product's stock");
    expect((await listingOf(rig, products[1])).error).toContain("shares its product's stock");
    expect((await rig.seller.get('/api/remote-listings')).listings.data).toMatchObject([
      { sku: null, title: 'Tea & Cake, Red' },
    ]);
  });

  test('moving in does not count the units of an unpaid order, which the store still shows', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const created_at = new Date(rig.server.clock() - 10 * MINUTE_MS).toISOString();
    const items = [{ listingId: listing.id, quantity: 3 }];
    rig.platform.orders.checkOut({ items, created_at });
    rig.sell(listing, 1, { status: 'pending', created_at });
    await rig.connect();
    await rig.importListings();
    const [{ id }] = (await rig.seller.get('/api/remote-listings')).listings.data;
    await rig.seller.post(`/api/remote-listings/create-product/${id}`, {});
    const [mug] = (await rig.seller.get('/api/products')).products.data;
    expect(await rig.seller.stock(mug)).toEqual({ on_hand: 10, reserved: 4, quantity: 6 });
  });

  test('units that the store takes only on payment are not taken twice', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const sale = rig.platform.orders.checkOut({ items: [{ listingId: listing.id, quantity: 3 }] });
    await rig.until(() => expect(listing.quantity).toBe(7));
    await rig.settled();
    rig.platform.orders.pay(sale);
    await rig.onlyOrder({ status: OrderStatus.Ready });
    await rig.until(() => expect(listing.quantity).toBe(7));
  });
});

describe('orders', () => {
  test("a basket is skipped, a plug-in's status needs a look, and the trash is cancelled", async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    rig.platform.sendsWebhooks = false;
    rig.sell(listing, 1, { status: 'checkout-draft' });
    const sale = rig.sell(listing, 1, { status: 'awaiting-parts', pick_up: true });
    await rig.onlyOrder({ status: OrderStatus.Check, detail: { pickUp: true } });
    rig.shop.change(sale.id, { status: 'trash' });
    await rig.onlyOrder({ status: OrderStatus.Cancelled });
  });

  test('a refund cancels units before shipping, and is a return after it', async ({ rig }) => {
    const [beige, black] = rig.listColours();
    const [product] = await rig.goLive(beige, black);
    const sale = rig.sell(beige, 3);
    Object.assign(sale.lines[0], { total: '50.00', personalisation: 'A & B' });
    rig.platform.orders.refund(sale, 1);
    await rig.onlyOrder({
      lines: [
        { price: '20.00', total: '33.33', cancelled: 1, personalisation: 'Engraving: A & B' },
      ],
    });

    rig.shop.change(sale.id, { status: 'shipped', shipped_at: rig.server.clock().toISOString() });
    await rig.onlyOrder({ status: OrderStatus.Shipped });
    rig.platform.orders.refund(sale, 1);
    await rig.onlyOrder({ status: OrderStatus.PartiallyReturned });
    expect(await rig.seller.stock(product)).toEqual({ on_hand: 1, reserved: 0, quantity: 1 });
  });

  test('each tracking number is one note in plain text, even if its answer is lost', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const sale = rig.sell(listing);
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    const addTracking = (tracking) =>
      rig.seller.command('order.addTracking', {
        orderId: order.id,
        client_id: randomUUID(),
        ...tracking,
      });
    const notes = () => rig.platform.orders.notesOf(sale).map(({ note }) => note);

    await addTracking({ number: '1Z999', carrier: '<b>Van</b>' });
    rig.loseAnswer(() => notes().length > 0);
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    await addTracking({ number: '1Z9' });
    await rig.until(() =>
      expect(notes()).toEqual([
        'Shipped with &#60;b&#62;Van&#60;/b&#62;. Tracking number: 1Z999',
        'Shipped. Tracking number: 1Z9',
      ]),
    );
  });
});
