import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { MINUTE_MS } from '../../src/domain/time.ts';
import { signatureHeaders } from '../../src/server/connectors/oblivia/signature.ts';
import { sell, shown, test } from '../support/api-test.ts';
import { gate } from '../support/eventually.ts';

const adjust = (seller, product, delta) =>
  seller.command('stock.adjust', { productId: product.id, delta });
const settled = (seller, channel) =>
  expect.poll(async () => (await seller.channel(channel)).listings.queued).toBe(0);

describe('connecting', () => {
  test.for([
    ['a wrong token', { accessToken: 'nope' }, 'Wrong access token'],
    ['a wrong signing key', { signingKey: 'nope' }, 'Wrong signature'],
  ])('%s is explained, and nothing is stored', async ([, wrong, reason], { server, seller }) => {
    const { settings } = await server.storefront();
    const { status, body } = await seller.send('POST', '/api/channels', {
      type: 'oblivia',
      internalName: 'X',
      settings: { ...settings, ...wrong },
    });

    expect([status, body.message]).toEqual([409, expect.stringContaining(reason)]);
    expect((await seller.get('/api/channels')).channels).toEqual([]);
  });

  test.for(['dummy', 'bazaar'])('the type %s cannot be added', async (type, { seller }) => {
    const { body } = await seller.send('POST', '/api/channels', {
      type,
      internalName: 'X',
      settings: {},
    });
    expect(body.errors).toEqual({ type: [`Unsupported channel type: ${type}`] });
  });

  test('a store cannot be connected twice', async ({ server, seller }) => {
    const { settings } = await server.storefront();
    await seller.connect({ settings });
    const again = {
      type: 'oblivia',
      internalName: 'Again',
      settings: { ...settings, storeUrl: `${settings.storeUrl}/` },
    };
    expect((await seller.send('POST', '/api/channels', again)).body.message).toBe(
      'That store is already connected, as Web store.',
    );
  });

  test('secrets are in no answer, no log and no plain column', async ({ server, seller }) => {
    const store = await server.storefront();
    const channel = await seller.connect(store);
    const rows = await server.db.selectFrom('channels').selectAll().execute();
    const everything = JSON.stringify([
      channel,
      await seller.channel(channel),
      await seller.pull(),
      rows,
      server.logs,
    ]);

    expect(everything).toContain(store.settings.storeUrl);
    for (const secret of [store.settings.accessToken, store.settings.signingKey])
      expect(everything).not.toContain(secret);
  });

  test('stored secrets are not sent to a new address', async ({ server, seller }) => {
    const channel = await seller.connect(await server.storefront());
    const { storeUrl } = (await server.storefront()).settings;
    const { body } = await seller.send('PUT', `/api/channels/${channel.id}`, {
      settings: { storeUrl },
    });
    expect(Object.keys(body.errors)).toEqual(['accessToken', 'signingKey']);
  });

  test('without its key the server opens, and the channel asks to be connected again', async ({
    ownServer,
  }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const store = await server.storefront();
    const channel = await seller.connect(store);

    await server.restart({ secretKey: 'another key' });
    await seller.post('/api/orders');
    await expect
      .poll(async () => (await seller.channel(channel)).error)
      .toContain("Enter this channel's credentials again");
    expect(
      (await seller.put(`/api/channels/${channel.id}`, { settings: store.settings })).channel.error,
    ).toBeNull();
  });

  test('a forged, altered or replayed webhook is refused', async ({ server, seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    await seller.connect(store);
    store.sendsWebhooks = false;
    const body = JSON.stringify({ order: sell(store, mug) });
    const sign = (key, ageMs = 0) =>
      signatureHeaders(key, { target: 'WEBHOOK', body }, new Date(Date.now() - ageMs));
    const deliver = async (headers, text = body) =>
      (await fetch(store.webhookUrl, { method: 'POST', headers, body: text })).status;
    const { signingKey } = store.settings;

    const statuses = [
      await deliver({}),
      await deliver(sign('guess')),
      await deliver(sign(signingKey), `${body} `),
      await deliver(sign(signingKey, 6 * MINUTE_MS)),
    ];
    expect(statuses).toEqual([401, 401, 401, 401]);
    expect(await seller.orders()).toEqual([]);
    expect(await deliver(sign(signingKey))).toBe(200);
  });

  test('polls run by themselves, page through, and are not held up by an unreadable order', async ({
    ownServer,
  }) => {
    const server = await ownServer({ timing: { pollEveryMs: 200 } });
    const seller = await server.seller();
    const mug = await seller.addProduct('MUG', 500);
    const store = await server.storefront([mug]);
    const channel = await seller.connect(store);
    store.sendsWebhooks = false;

    sell(store, mug, 1, { id: 'BAD', currency: 'dollars' });
    for (let sale = 0; sale < 120; sale++) sell(store, mug);
    await expect.poll(() => seller.quantity(mug)).toBe(380);
    await expect
      .poll(async () => (await seller.channel(channel)).error)
      .toMatch(/^Order BAD could not be read. currency/);

    store.shop.change('BAD', { currency: 'USD' });
    await expect.poll(async () => (await seller.channel(channel)).error).toBeNull();
    expect(await seller.quantity(mug)).toBe(379);
  });
});

describe('listings', () => {
  test('an import links by SKU in any case, keeps a differing price, and doubles nothing', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const others = Array.from({ length: 130 }, (_, index) => ({
      sku: `OTHER-${index}`,
      title: 'Other',
      price: '1.00',
      quantity: 1,
    }));
    const store = await server.storefront([
      ...others,
      { ...mug, sku: 'mug', price: '12.00', quantity: 3 },
    ]);
    const channel = await seller.connect(store);

    await expect
      .poll(() => shown(store, { sku: 'mug' }))
      .toMatchObject({ quantity: 10, price: '12.00' });
    expect((await seller.importListings(channel)).counts).toEqual({
      raw: 131,
      broken: 0,
      existing: 1,
      linked: 0,
      unlinked: 130,
    });
    expect((await seller.channel(channel)).listings).toMatchObject({ linked: 1, unlinked: 130 });
  });

  test('C5: a product made from a listing takes over its earlier order, and the listing links only once', async ({
    server,
    seller,
  }) => {
    const lamp = { sku: 'LAMP', title: 'Lamp', price: '30.00', quantity: 5 };
    const store = await server.storefront([lamp]);
    sell(store, lamp, 2);
    await seller.connect(store);
    const [listing] = (await seller.get('/api/remote-listings')).listings.data;

    const { product } = await seller.post(`/api/remote-listings/create-product/${listing.id}`, {});
    expect(product).toMatchObject({
      sku: 'LAMP',
      price: '30.00',
      quantity: 3,
      on_hand: 5,
      reserved: 2,
    });
    const second = await seller.send(
      'POST',
      `/api/remote-listings/attach-product/${listing.id}/${(await seller.addProduct('MUG')).id}`,
    );
    expect(second.body).toMatchObject({
      code: 'already_linked',
      message: 'That listing is already linked to LAMP.',
    });
    expect((await seller.get('/api/product-listings')).listings.data).toMatchObject([
      { product_id: product.id },
    ]);
  });
});

describe('pushing', () => {
  test("a sale on one storefront lowers the other's quantity, and that of a pack", async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const pair = await seller.product(await seller.addPack('PAIR', [[mug, 2]]));
    const [first, second] = [await server.storefront([mug]), await server.storefront([mug, pair])];
    for (const store of [first, second]) await seller.connect(store);

    sell(first, mug, 3);
    await expect
      .poll(() => [shown(second, mug).quantity, shown(second, pair).quantity])
      .toEqual([7, 3]);
  });

  test('nothing is sent until pushing is switched on, nor to a listing that opts out', async ({
    server,
    seller,
  }) => {
    const [mug, cap] = [await seller.addProduct('MUG', 10), await seller.addProduct('CAP', 10)];
    const store = await server.storefront([
      { ...mug, quantity: 1 },
      { ...cap, quantity: 1 },
    ]);
    const channel = await seller.connect(store, { enablePush: undefined });
    expect((await seller.channel(channel)).listings.queued).toBe(2);

    await seller.put(`/api/product-listings/${(await seller.product(cap)).listings[0].id}`, {
      disable_push: true,
    });
    await adjust(seller, cap, 1);
    await seller.put(`/api/channels/${channel.id}`, { enablePush: true });
    await settled(seller, channel);
    expect([shown(store, mug).quantity, shown(store, cap).quantity]).toEqual([10, 1]);
  });

  test('buffer, maximum, status and price all reach the storefront, and an empty price does not', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    const channel = await seller.connect(store);
    async function after(path, changes) {
      await seller.put(path, changes);
      await settled(seller, channel);
      return shown(store, mug);
    }

    expect((await after(`/api/channels/${channel.id}`, { buffer: 2 })).quantity).toBe(8);
    expect((await after(`/api/channels/${channel.id}`, { maxQuantity: 5 })).quantity).toBe(5);
    expect((await after(`/api/products/${mug.id}`, { price: 12.345 })).price).toBe('12.35');
    expect(await after(`/api/products/${mug.id}`, { price: 0, status: 'ARCHIVED' })).toMatchObject({
      price: '12.35',
      quantity: 0,
    });
  });

  test('a change made while a push is under way is sent after it', async ({ server, seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    const channel = await seller.connect(store);
    const [arrived, proceed] = [gate(), gate()];
    store.onCall = () => (arrived.open(), proceed.opened);

    await adjust(seller, mug, -2);
    await arrived.opened;
    await adjust(seller, mug, 2);
    proceed.open();
    await settled(seller, channel);
    expect(shown(store, mug).quantity).toBe(10);
  });

  test('a failing channel or listing delays no other, and catches up by itself', async ({
    server,
    seller,
  }) => {
    const [mug, cap] = [await seller.addProduct('MUG', 10), await seller.addProduct('CAP', 10)];
    const [broken, healthy] = [await server.storefront([mug]), await server.storefront([mug, cap])];
    const channel = await seller.connect(broken);
    await seller.connect(healthy);
    broken.outage = 503;
    healthy.shop.listings.delete('CAP');

    await adjust(seller, cap, -1);
    await adjust(seller, mug, -1);
    await expect.poll(() => shown(healthy, mug).quantity).toBe(9);
    await expect
      .poll(async () => (await seller.product(cap)).listings[0].error)
      .toBe('This listing has been deleted.');
    await expect
      .poll(async () => (await seller.channel(channel)).error)
      .toContain('Down for maintenance');

    broken.outage = undefined;
    await expect
      .poll(async () => [shown(broken, mug).quantity, (await seller.channel(channel)).error])
      .toEqual([9, null]);
  });

  test('a push that a restart interrupts is finished afterwards', async ({ ownServer }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    await seller.connect(store);
    const arrived = gate();
    store.onCall = () => {
      store.onCall = () => undefined;
      arrived.open();
      return gate().opened;
    };

    await adjust(seller, mug, -4);
    await arrived.opened;
    await server.restart();
    await expect.poll(() => shown(store, mug).quantity).toBe(6);
  });

  test('a shipment is confirmed once with its tracking, and not if it is undone in time', async ({
    ownServer,
  }) => {
    const server = await ownServer({ timing: { shipmentGraceMs: 4 * MINUTE_MS } });
    const seller = await server.seller();
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    await seller.connect(store);
    const confirmed = [];
    store.onCall = (target) => void (target.endsWith('/shipment') && confirmed.push(target));
    const [sale] = [sell(store, mug), sell(store, mug)];
    await expect.poll(() => seller.orders()).toHaveLength(2);
    const [shipped, undone] = (await seller.orders()).sort((a, b) =>
      a.external_id.localeCompare(b.external_id),
    );

    await seller.mark(undone, OrderStatus.Shipped, OrderStatus.Packed);
    await seller.mark(shipped, OrderStatus.Shipped);
    await seller.command('order.addTracking', {
      orderId: shipped.id,
      client_id: randomUUID(),
      number: '9400',
      carrier: 'USPS',
    });
    server.clockOffsetMs = 4.5 * MINUTE_MS;

    await expect.poll(async () => (await seller.order(shipped)).confirmation).toBe('sent');
    expect(confirmed).toEqual([`PUT /orders/${sale.id}/shipment`]);
    expect(store.shop.orders.get(sale.id)).toMatchObject({
      status: 'shipped',
      tracking: [{ number: '9400', carrier: 'USPS' }],
    });
    expect(await seller.stock(mug)).toEqual({ quantity: 8, on_hand: 9, reserved: 1 });
  });
});
