import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, HOUR_MS } from '../../src/domain/time.ts';
import { storedTokens, withTokenFrom } from '../../src/server/connectors/tokens.ts';
import { sell, shown, test } from '../support/api-test.ts';
import { setPricingSettings, addCalculator, BASE } from '../support/pricing.ts';

const detail = (seller, channel) => expect.poll(() => seller.channel(channel));
const act = (seller, channel, name) => seller.post(`/api/channels/${channel.id}/${name}`);
const notices = async (seller) => JSON.stringify((await seller.get('/api/notifications')).messages);

async function shopOf(server, seller, count, more = {}) {
  const products = [];
  for (let number = 1; number <= count; number++)
    products.push(await seller.addProduct(`P${number}`, 5, more));
  const store = await server.storefront(products);
  return { products, store, channel: await seller.connect(store) };
}

describe('a large change', () => {
  const setStatus = (seller, products, status) =>
    seller.post('/api/products/bulk', {
      product_ids: products.map(({ id }) => id),
      changes: { status },
    });

  test('that zeroes listings waits to be confirmed, while a real sell-out goes through', async ({
    server,
    seller,
  }) => {
    const { products, store, channel } = await shopOf(server, seller, 22);
    const [sold, ...others] = products;
    const elsewhere = await server.storefront([sold]);
    await seller.connect(elsewhere);
    await setStatus(seller, others, 'archive');
    await detail(seller, channel).toMatchObject({ held: true });
    expect(await notices(seller)).toContain('Confirm a large change on Web store');

    sell(elsewhere, sold, 5);
    await expect.poll(() => shown(store, sold).quantity).toBe(0);
    await detail(seller, channel).toMatchObject({ listings: { queued: 21 } });
    expect(others.map((product) => shown(store, product).quantity)).toEqual(others.map(() => 5));
    expect((await seller.get(`/api/channels/${channel.id}/preview`)).preview).toMatchObject({
      total: 21,
      zeroed: 21,
      repriced: 0,
    });

    await act(seller, channel, 'confirm');
    await detail(seller, channel).toMatchObject({ held: false, listings: { queued: 0 } });
    expect(shown(store, others[0]).quantity).toBe(0);
  });

  test('that reprices keeps prices back and not quantities, and ends when it is undone', async ({
    server,
    seller,
  }) => {
    await setPricingSettings(seller, { constants: { VAR_PRICE: '10' } });
    const base = await addCalculator(seller, BASE, 'VAR_PRICE');
    const { products, store, channel } = await shopOf(server, seller, 20, {
      base_calc_id: base.id,
    });
    await setPricingSettings(seller, { constants: { VAR_PRICE: '1' } });
    await detail(seller, channel).toMatchObject({ held: true });

    await seller.addOrder(products[0], 2);
    await expect
      .poll(() => shown(store, products[0]))
      .toMatchObject({ quantity: 3, price: '10.00' });
    await setPricingSettings(seller, { constants: { VAR_PRICE: '10' } });
    await detail(seller, channel).toMatchObject({ held: false, listings: { queued: 0 } });
    expect(new Set(products.map((product) => shown(store, product).price))).toEqual(
      new Set(['10.00']),
    );
  });

  test('is noticed when it comes in parts', async ({ server, seller }) => {
    const { products, store, channel } = await shopOf(server, seller, 24);
    await setStatus(seller, products.slice(0, 12), 'unlisted');
    await detail(seller, channel).toMatchObject({ held: false, listings: { queued: 0 } });
    await setStatus(seller, products.slice(12), 'unlisted');
    await detail(seller, channel).toMatchObject({ held: true });
    expect(shown(store, products[23]).quantity).toBe(5);
  });
});

test('drift is reported, and repaired only when somebody says so', async ({ server, seller }) => {
  const { products, store, channel } = await shopOf(server, seller, 2);
  Object.assign(shown(store, products[0]), { quantity: 40, price: '3.00' });
  await act(seller, channel, 'check');
  await expect
    .poll(() => notices(seller))
    .toContain('Compared 2 listings. Differing from Packhouse: 1.');
  expect(
    (await seller.get(`/api/channels/${channel.id}/preview?of=drifted`)).preview.examples,
  ).toMatchObject([
    { sku: 'P1', quantity: { from: 40, to: 5 }, price: { from: '3.00', to: '10.00' } },
  ]);
  expect(shown(store, products[0]).quantity).toBe(40);

  await act(seller, channel, 'repair');
  await expect.poll(() => shown(store, products[0])).toMatchObject({ quantity: 5, price: '10.00' });
});

test('a paused channel is left alone, and on resuming its sales are known before anything is sent', async ({
  server,
  seller,
}) => {
  const {
    products: [mug],
    store,
    channel,
  } = await shopOf(server, seller, 1);
  await seller.put(`/api/channels/${channel.id}`, { paused: true });
  const pushes = [];
  store.onCall = (_target, body) => void (body?.updates && pushes.push(body.updates[0].quantity));
  store.sendsWebhooks = false;
  expect(await store.deliver(sell(store, mug, 3))).toBe(200);
  await seller.addOrder(mug, 1);
  expect(await seller.orders()).toHaveLength(1);

  await seller.put(`/api/channels/${channel.id}`, { paused: false });
  await expect.poll(() => pushes).toEqual([1]);
});

test('a deleted channel comes back with its orders when its store is connected again', async ({
  server,
  seller,
}) => {
  const {
    products: [mug],
    store,
    channel,
  } = await shopOf(server, seller, 1);
  sell(store, mug, 2);
  await expect.poll(() => seller.orders()).toHaveLength(1);
  const path = `/api/channels/${channel.id}`;
  expect((await seller.send('DELETE', path)).body.message).toContain(
    'has open orders, such as #1001',
  );

  await seller.mark((await seller.orders())[0], OrderStatus.Shipped);
  await expect.poll(() => store.shop.orders.get('1001').status).toBe('shipped');
  await seller.ok('DELETE', path);
  expect([
    (await seller.get('/api/channels')).channels,
    (await seller.product(mug)).listings,
  ]).toEqual([[], []]);

  expect((await seller.connect(store, { internalName: 'Back' })).id).toBe(channel.id);
  expect([(await seller.orders()).length, await seller.quantity(mug)]).toEqual([1, 3]);
});

test('Sync now sends a refused listing again, and the log says what was refused', async ({
  server,
  seller,
}) => {
  const {
    products: [mug],
    store,
    channel,
  } = await shopOf(server, seller, 1);
  const listing = shown(store, mug);
  store.shop.listings.clear();
  await seller.addOrder(mug, 1);
  await detail(seller, channel).toMatchObject({ listings: { failed: 1 } });
  expect((await seller.get(`/api/channels/${channel.id}/log`)).log[0].text).toBe(
    'Listing P1 was refused. This listing has been deleted.',
  );

  store.shop.listings.set(listing.id, listing);
  await act(seller, channel, 'sync');
  await detail(seller, channel).toMatchObject({ listings: { failed: 0, queued: 0 } });
  expect(listing.quantity).toBe(4);
});

test('calls that need a token at once share one renewal, which is stored before it is used', async ({
  server,
  seller,
}) => {
  const { channel } = await shopOf(server, seller, 0);
  const store = () => storedTokens(server.services, 'channels', channel.id);
  let renewals = 0;
  const renew = () =>
    Promise.resolve({
      accessToken: `token-${++renewals}`,
      expiresAt: addMs(server.clock().toISOString(), HOUR_MS),
    });
  const call = async (token) => [token, (await store().read()).accessToken];

  const used = await Promise.all(
    [1, 2, 3].map(() => withTokenFrom(store(), server.services)(renew, call)),
  );
  expect(new Set(used.flat())).toEqual(new Set(['token-1']));
});

test('a store at a private address is refused before any connection is opened', async ({
  ownServer,
}) => {
  const server = await ownServer({
    operator: { allowPrivateStores: false },
    resolver: () => Promise.resolve(['127.0.0.1']),
  });
  const seller = await server.seller();
  const store = await server.storefront();
  let calls = 0;
  store.intercept = () => void (calls += 1);

  for (const storeUrl of [store.url, `https://shop.example:${new URL(store.url).port}`]) {
    const channel = {
      type: 'oblivia',
      internalName: 'X',
      settings: { ...store.settings, storeUrl },
    };
    expect((await seller.send('POST', '/api/channels', channel)).body.message).toContain(
      'is a private address',
    );
  }
  expect(calls).toBe(0);
});

test('refused shipments raise one notification, and Retry or Sync now sends them again', async ({
  server,
  seller,
}) => {
  const { products, store, channel } = await shopOf(server, seller, 1);
  const confirmations = async () => (await seller.orders()).map((order) => order.confirmation);
  store.intercept = ({ url }) => (url.pathname.endsWith('/shipment') ? 400 : undefined);
  for (let sold = 0; sold < 2; sold++) sell(store, products[0]);
  await expect.poll(() => seller.orders()).toHaveLength(2);
  const orders = await seller.orders();
  for (const order of orders) await seller.mark(order, OrderStatus.Shipped);
  await expect.poll(confirmations).toEqual(['failed', 'failed']);
  expect((await notices(seller)).match(/refused a shipment/g)).toHaveLength(1);

  store.intercept = () => undefined;
  await seller.post(`/api/orders/${orders[0].id}/confirm-shipment`);
  await expect.poll(confirmations).toEqual(['sent', 'failed']);
  await act(seller, channel, 'sync');
  await expect.poll(confirmations).toEqual(['sent', 'sent']);
});

test('a channel that is owed a shipment is not deleted', async ({ server, seller }) => {
  const { products, store, channel } = await shopOf(server, seller, 1);
  sell(store, products[0]);
  await expect.poll(() => seller.orders()).toHaveLength(1);
  await seller.put(`/api/channels/${channel.id}`, { paused: true });
  await seller.mark((await seller.orders())[0], OrderStatus.Shipped);
  const { body } = await seller.send('DELETE', `/api/channels/${channel.id}`);
  expect(body.message).toContain('has not been told yet');
});

test('importing listings again does not put a sale back whose order has not arrived', async ({
  server,
  seller,
}) => {
  const { products, store, channel } = await shopOf(server, seller, 1);
  store.sendsWebhooks = false;
  store.intercept = ({ url }) => (url.pathname.endsWith('/orders') ? 503 : undefined);
  sell(store, products[0], 5);
  await seller.importListings(channel);
  await detail(seller, channel).toMatchObject({ listings: { queued: 0 } });
  expect(shown(store, products[0]).quantity).toBe(0);
});

test('importing listings again sends one that had been refused', async ({ server, seller }) => {
  const { products, store, channel } = await shopOf(server, seller, 1);
  const listing = shown(store, products[0]);
  store.shop.listings.delete('P1');
  await seller.addOrder(products[0], 2);
  await detail(seller, channel).toMatchObject({ listings: { failed: 1 } });

  store.shop.listings.set('P1', listing);
  await seller.importListings(channel);
  await expect.poll(() => listing.quantity).toBe(3);
});
