import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS } from '../../../src/domain/time.ts';
import { LOCATION_ID, moneyOf } from '../../../src/simulators/square/records.ts';
import { SquareSimulator } from '../../../src/simulators/square/simulator.ts';
import { describeBehaviour, describeCheckingFirst } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(SquareSimulator);
describeBehaviour(test);
describeCheckingFirst(test);

const AT_THE_COUNTER = { status: 'handed_over', address: undefined };

/** Does something once, just before Square takes the next call to this path. */
function before({ platform }, method, path, act) {
  platform.intercept = (request) => {
    if (request.method !== method || !request.url.pathname.startsWith(path)) return;
    platform.intercept = () => undefined;
    act();
  };
}

describe('connecting', () => {
  test('a wrong token is explained, and one of several locations has to be named', async ({
    rig,
  }) => {
    const connect = (changes) =>
      rig.connect({ settings: { ...rig.platform.settings, ...changes } });
    rig.platform.otherLocations.push('Market stall');
    await expect(connect({ accessToken: 'wrong' })).rejects.toThrow('could not be authorized');
    await expect(connect({})).rejects.toThrow('Fern & Ridge, Market stall.');
    await connect({ location: 'fern & ridge' });
    expect(rig.channel.externalName).toBe('Fern & Ridge');
  });

  test('listings are linked by SKU whatever the account says, with their options and limits', async ({
    rig,
  }) => {
    const { seller, platform } = rig;
    await seller.post('/api/configurations/batch', { insert_exact_match: false });
    const [beige] = rig.listColours();
    const location_overrides = [{ location_id: LOCATION_ID, track_inventory: false }];
    platform.catalogue.edit(beige, { location_overrides });
    const product = await seller.addProduct(beige.sku, 9);
    await rig.connect({ enablePush: true });
    await rig.importListings();

    expect((await seller.product(product)).listings).toMatchObject([
      { unmanaged: expect.stringContaining('does not track') },
    ]);
    expect((await seller.get('/api/remote-listings')).listings.data).toMatchObject([
      { title: 'Tee - Black', options: { Colour: 'Black' }, quantity: 2, price: '22.00' },
    ]);
  });
});

describe('sales', () => {
  test('an unpaid one, whose units Square still shows, is not added to an opening balance', async ({
    rig,
  }) => {
    rig.platform.orders.bill(rig.list('MUG', 10), 3);
    await rig.connect();
    await rig.importListings();
    const [{ id }] = (await rig.seller.get('/api/remote-listings')).listings.data;
    const { product } = await rig.seller.post(`/api/remote-listings/create-product/${id}`, {});
    expect(product).toMatchObject({ on_hand: 10, reserved: 3 });
  });

  test('one at the counter leaves the shelf at once, even before an import, and a draft is none', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const mug = await rig.seller.addProduct('MUG', 10);
    await rig.connect();
    rig.sell(listing, 1, { status: 'draft' });
    rig.sell(listing, 2, AT_THE_COUNTER);
    await rig.onlyOrder({ status: OrderStatus.Fulfilled, portal: 'Point of Sale' });
    expect(await rig.seller.stock(mug)).toEqual({ quantity: 8, on_hand: 8, reserved: 0 });
  });

  test('one that an offline till hands in two days late is taken off once, at its own time', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    rig.platform.sendsWebhooks = false;
    const created_at = rig.server.clock().toISOString();
    rig.server.clockOffsetMs += 2 * DAY_MS;
    await rig.until(async () => expect((await rig.detail()).checked_at).not.toBeNull());

    rig.sell(listing, 3, {
      ...AT_THE_COUNTER,
      created_at,
      updated_at: rig.server.clock().toISOString(),
    });
    await rig.onlyOrder({ status: OrderStatus.Fulfilled, created_at });
    await rig.settled();
    expect([await rig.seller.quantity(mug), listing.quantity]).toEqual([7, 7]);
    expect((await rig.seller.ledger(mug)).at(-1)).toMatchObject({ at: created_at });
  });

  test('returns add up on their sale, are no orders themselves, and restock nothing', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    const sale = rig.sell(listing, 2, AT_THE_COUNTER);
    await rig.onlyOrder({ status: OrderStatus.Fulfilled });
    for (const status of [OrderStatus.PartiallyReturned, OrderStatus.Returned]) {
      rig.server.clockOffsetMs += DAY_MS / 24;
      rig.platform.orders.takeBack(sale, 1);
      await rig.onlyOrder({ status });
    }
    expect(await rig.seller.quantity(mug)).toBe(8);
  });

  test('an order that only Square may change says so', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    rig.platform.orders.fromOtherApps.add(rig.sell(listing).id);
    await rig.seller.mark(await rig.onlyOrder({ status: OrderStatus.Ready }), OrderStatus.Shipped);
    await rig.onlyOrder({
      confirmation: 'failed',
      confirmation_error: expect.stringContaining('Mark it shipped there'),
    });
  });

  test('a shipment is confirmed although its order changes meanwhile', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const { id } = rig.sell(listing);
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    before(rig, 'PUT', '/v2/orders/', () => rig.shop.change(id, { status: 'packed' }));
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(rig.shop.orders.get(id).status).toBe('shipped');
  });

  test("a webhook needs the subscription's key, and the daily check learns a new one", async ({
    rig,
  }) => {
    const { platform } = rig;
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    platform.sendsWebhooks = false;
    const sale = rig.sell(listing);
    expect(await platform.deliver(sale)).toBe(200);
    expect(await rig.seller.orders()).toHaveLength(1);

    platform.signatureKey = 'replaced';
    expect(await platform.deliver(sale)).toBe(401);
    await rig.act('check');
    await rig.until(async () => expect(await platform.deliver(sale)).toBe(200));
  });

  test("the subscription's key is stored encrypted, and deleted with the channel", async ({
    rig,
  }) => {
    await rig.connect();
    const stored = rig.server.db
      .selectFrom('channel_memory')
      .select('value')
      .where('channel_id', '=', rig.channel.id);
    const opened = async () =>
      (await stored.execute()).map(({ value }) => rig.server.services.vault.open(value)).join();
    expect(JSON.stringify(await stored.execute())).not.toContain(rig.platform.signatureKey);
    expect(await opened()).toContain(rig.platform.signatureKey);
    await rig.seller.ok('DELETE', `/api/channels/${rig.channel.id}`);
    expect(await opened()).not.toContain(rig.platform.signatureKey);
  });
});

describe('writing', () => {
  test('a count that equals the last one is not skipped', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    await rig.adjust(mug, -5);
    await rig.until(() => expect(listing.quantity).toBe(5));
    rig.sell(listing, 1, AT_THE_COUNTER);
    await rig.onlyOrder({ status: OrderStatus.Fulfilled });
    await rig.adjust(mug, 1);
    await rig.until(() => expect(listing.quantity).toBe(5));
  });

  test('a sale between our reading and our count still comes off', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    rig.platform.sendsWebhooks = false;
    before(rig, 'POST', '/v2/inventory/changes', () => {
      rig.server.clockOffsetMs += 5;
      rig.sell(listing, 4, AT_THE_COUNTER);
    });
    await rig.adjust(mug, -1);
    await expect.poll(() => listing.quantity).not.toBe(10);
    await expect.poll(async () => (await rig.detail()).listings.queued).toBe(0);
    expect(listing.quantity).toBe(5);
  });

  test("a price keeps the rest of its variation, an edit made meanwhile, and other locations' prices", async ({
    rig,
  }) => {
    const { catalogue } = rig.platform;
    const listing = rig.list('MUG', 10);
    const overrides = (ours) => [
      { location_id: 'LOTHER1', price_money: moneyOf('7.00') },
      { location_id: LOCATION_ID, price_money: moneyOf(ours) },
    ];
    catalogue.edit(listing, {
      price_money: moneyOf('9.00'),
      location_overrides: overrides('10.00'),
    });
    const [mug] = await rig.goLive(listing);
    before(rig, 'POST', '/v2/catalog/object', () =>
      catalogue.edit(listing, { user_data: 'shelf 4' }),
    );
    await rig.seller.put(`/api/products/${mug.id}`, { price: '12.50' });

    await rig.until(() => expect(listing).toMatchObject({ sku: 'MUG', price: '12.50' }));
    expect(catalogue.extras.get(listing)).toMatchObject({
      user_data: 'shelf 4',
      price_money: moneyOf('9.00'),
      location_overrides: overrides('12.50'),
    });
  });

  test('a price that is typed in at the counter stays so, and its quantity is sent', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    rig.platform.catalogue.edit(listing, {
      pricing_type: 'VARIABLE_PRICING',
      price_money: undefined,
    });
    const [mug] = await rig.goLive(listing);
    await rig.seller.put(`/api/products/${mug.id}`, { price: '12.50', quantity: 4 });
    await rig.settled();
    expect([listing.quantity, listing.price, (await rig.detail()).listings.failed]).toEqual([
      4,
      '10.00',
      0,
    ]);
  });
});
