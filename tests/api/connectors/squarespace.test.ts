import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { SquarespaceSimulator } from '../../../src/simulators/squarespace/simulator.ts';
import { describeBehaviour, describeCheckingFirst } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(SquarespaceSimulator);
describeBehaviour(test);
describeCheckingFirst(test);

const { Ready, Waiting, Check, Virtual, Shipped, Returned, PartiallyReturned } = OrderStatus;
const isAdjustment = ({ url }) => url.pathname.endsWith('/adjustments');

test('a wrong key, an expired site and a missing permission are each explained', async ({
  rig,
}) => {
  await expect(rig.connect({ settings: { apiKey: 'wrong' } })).rejects.toThrow(
    'did not accept the credentials',
  );
  rig.platform.intercept = () => 402;
  await expect(rig.connect()).rejects.toThrow('subscription has expired');
  rig.platform.intercept = ({ url }) => (url.pathname.endsWith('/inventory') ? 403 : undefined);
  await expect(rig.connect()).rejects.toThrow('did not accept the credentials');
});

describe('orders', () => {
  test('polling pages through every payment state, and leaves out test orders', async ({ rig }) => {
    const expected = {
      NOT_CHARGED: Ready,
      AUTHORIZED: Ready,
      PAID: Ready,
      PENDING: Waiting,
      PARTIALLY_PAID: Waiting,
      FAILED: Check,
      REFUNDED: Check,
      REFUND_PENDING: Check,
      REFUND_FAILED: Check,
      returned: Returned,
      partially_returned: PartiallyReturned,
    };
    const listing = rig.list('MUG', 50);
    const now = rig.server.clock().toISOString();
    const wanted = Object.entries(expected).map(([state, status]) => {
      const shipped_at = state.endsWith('returned') ? now : undefined;
      return [rig.sell(listing, 1, { status: state, shipped_at }).id, status];
    });
    const download = rig.sell(listing, 1, { address: null });
    download.lines[0].digital = true;
    rig.platform.testOrders.add(rig.sell(listing).id);

    await rig.connect();
    const found = (await rig.seller.orders()).map(({ external_id, status }) => [
      external_id,
      status,
    ]);
    expect(found.sort()).toEqual([...wanted, [download.id, Virtual]]);
    expect((await rig.detail()).webhook_active).toBe(false);
  });

  test('a busy order is fulfilled later, and tracking added afterwards gets what Squarespace requires', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { settings: { notifyCustomer: '1' } });
    const sale = rig.sell(listing, 1, { shipping_method: 'By bicycle '.repeat(15) });
    const order = await rig.onlyOrder({ status: Ready });
    await rig.settled();
    rig.platform.conflicts = 1;
    await rig.seller.mark(order, Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect([rig.platform.conflicts, rig.platform.notified]).toEqual([0, [sale.id]]);

    await rig.seller.command('order.addTracking', {
      orderId: order.id,
      client_id: randomUUID(),
      number: 'B-1',
    });
    await rig.until(() =>
      expect(rig.shop.orders.get(sale.id).tracking).toEqual([{ number: 'B-1', carrier: 'Other' }]),
    );
  });
});

describe('stock', () => {
  test('a quantity that it has had before is written again, also after a conflict', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    rig.platform.conflicts = 1;
    for (const [delta, quantity] of [
      [-1, 9],
      [1, 10],
      [-1, 9],
    ]) {
      await rig.adjust(mug, delta);
      await rig.until(() => expect(listing.quantity).toBe(quantity));
    }
  });

  test('a batch is split around a variant that goes just before it is written', async ({ rig }) => {
    const listings = [1, 2, 3, 4, 5].map((number) => rig.list(`P${number}`, 5));
    const products = await rig.goLive(...listings);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: false });
    for (const product of products) await rig.adjust(product, 2);
    const sizes = [];
    rig.platform.intercept = (request) => {
      if (!isAdjustment(request)) return;
      sizes.push(JSON.parse(request.body).setFiniteOperations.length);
      rig.shop.listings.delete(listings[2].id);
    };
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: true });
    await rig.settled();
    expect([sizes, listings.map(({ quantity }) => quantity)]).toEqual([
      [5, 2, 2],
      [7, 7, 5, 7, 7],
    ]);
    expect((await rig.detail()).listings.failed).toBe(1);
  });

  test('unlimited stock stays unlimited, and a refused price does not stop its quantity', async ({
    rig,
  }) => {
    const listings = [rig.list('MUG', 10), ...rig.listColours()];
    const { unlimited } = rig.platform;
    unlimited.add(listings[1]);
    const products = await rig.goLive(...listings);
    unlimited.add(listings[2]);
    for (const { id } of products)
      await rig.seller.put(`/api/products/${id}`, { price: '2000000.00', quantity: 4 });
    await rig.settled();

    expect([listings[0].quantity, unlimited.size]).toEqual([4, 2]);
    const shown = await Promise.all(
      products.map(async (each) => (await rig.seller.product(each)).listings[0]),
    );
    expect(shown).toMatchObject([
      { error: expect.stringContaining('price is not valid') },
      { unmanaged: expect.stringContaining('unlimited') },
      { error: expect.stringContaining('unlimited') },
    ]);
  });
});
