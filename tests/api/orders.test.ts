import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { sell, shown } from '../support/api-test.ts';
import { quietStore, test } from '../support/order-test.ts';

const { Ready, Packed, Shipped, Cancelled, Waiting, Check, Virtual, Fulfilled, Unknown } =
  OrderStatus;

describe('manual orders', () => {
  test('one without an address is a Ready pick-up whose subtotal sums the line totals', async ({
    seller,
    mug,
  }) => {
    const lines = [
      { product_id: mug.id, quantity: 3, price: 3.33, total: '10.00' },
      { product_id: mug.id, quantity: 3, price: 0.1 },
    ];
    const { order } = await seller.post('/api/orders/manual', { lines });

    expect(order).toMatchObject({
      status: Ready,
      subtotal: '10.30',
      line_count: 2,
      detail: { pickUp: true },
    });
  });

  test('a repeated external id returns the first order, even when both come at once', async ({
    seller,
    mug,
  }) => {
    const [first, second] = await Promise.all(
      [1, 2].map(() => seller.addOrder(mug, 2, { external_id: 'POS-1' })),
    );

    expect(second.id).toBe(first.id);
    expect(await seller.quantity(mug)).toBe(8);
  });

  test('a bulk status change reports on each order', async ({ seller, mug }) => {
    const [good, cancelled] = [await seller.addOrder(mug), await seller.addOrder(mug)];
    await seller.mark(cancelled, Cancelled);

    const { results } = await seller.post('/api/orders/status-update', {
      orders: `${cancelled.id},999999,${good.id}`,
      markAs: Packed,
    });
    expect(results.map(({ success, code }) => [success, code])).toEqual([
      [false, 'move_not_allowed'],
      [false, 'not_found'],
      [true, undefined],
    ]);
  });

  test('the order list pages by cursor', async ({ seller, mug }) => {
    const ids = [];
    for (let count = 0; count < 3; count++) ids.unshift((await seller.addOrder(mug)).id);

    const first = await seller.get('/api/orders?perPage=2&status=1|2');
    const second = await seller.get(`/api/orders?perPage=2&cursor=${first.orders.next_cursor}`);
    expect([...first.orders.data, ...second.orders.data].map(({ id }) => id)).toEqual(ids);
    expect([first.total, second.orders.next_cursor]).toEqual([3, null]);
  });
});

describe('orders from a channel', () => {
  test('S6: an order that arrives three times at once and by poll is one order', async ({
    server,
    seller,
    mug,
    shop: { store, channel },
  }) => {
    const before = (await seller.channel(channel)).orders_fetched_at;
    const sale = sell(store, mug, 2);

    await Promise.all([
      store.deliver(sale),
      store.deliver(sale),
      store.deliver(sale),
      seller.post('/api/orders'),
    ]);
    await expect
      .poll(async () => (await seller.channel(channel)).orders_fetched_at)
      .not.toBe(before);
    expect(await seller.orders()).toHaveLength(1);
    expect(await seller.quantity(mug)).toBe(8);

    const other = await quietStore(server, seller, [mug]);
    await other.report(sell(other.store, mug, 2, { id: sale.id }));
    expect(await seller.orders()).toHaveLength(2);
  });

  test('S7: a line with an unknown SKU blocks nothing, and linking it reserves once', async ({
    server,
    seller,
    mug,
  }) => {
    const mystery = { sku: 'MYSTERY', title: 'Mystery', price: '5.00', quantity: 5 };
    const { store } = await quietStore(server, seller, [mug, mystery]);
    for (const product of [mug, mystery, mug]) sell(store, product);

    await seller.post('/api/orders');
    await expect
      .poll(async () => (await seller.orders()).map((order) => order.lines[0].product_id))
      .toEqual([mug.id, null, mug.id]);

    const order = (await seller.orders())[1];
    const link = () =>
      seller.post(`/api/orders/${order.id}/lines/${order.lines[0].id}/link`, {
        product_id: mug.id,
      });
    await Promise.all([link(), link()]);
    await store.deliver(store.shop.change(order.external_id, { shipping_method: 'Express' }));
    expect(await seller.quantity(mug)).toBe(7);
  });

  test('a report of "unshipped" never undoes local packing or shipping', async ({
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const order = await report(sell(store, mug));
    store.outage = 503;

    await seller.mark(order, Packed);
    expect((await change(order, { status: 'pending' })).status).toBe(Packed);
    await seller.mark(order, Shipped);
    expect((await change(order, { status: 'paid' })).status).toBe(Shipped);
  });

  test('a channel neither revives an order cancelled here nor un-returns one', async ({
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const [cancelled, returned] = [
      await report(sell(store, mug, 1, { status: 'pending' })),
      await report(sell(store, mug)),
    ];
    store.outage = 503;
    await seller.mark(cancelled, Cancelled);
    await seller.mark(returned, Shipped, OrderStatus.Returned);

    expect((await change(cancelled, { status: 'paid' })).status).toBe(Cancelled);
    expect((await change(returned, { status: 'shipped' })).status).toBe(OrderStatus.Returned);
  });

  test('a packed order that changes is held, and its box still counts as packed', async ({
    server,
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const order = await report(sell(store, mug, 2));
    await seller.mark(order, Packed);

    expect(await change(order, { address: { line1: '9 New Road' } })).toMatchObject({
      status: Check,
      hold: 'changed_after_packing',
    });
    await seller.command('stock.count', {
      productId: mug.id,
      count: 8,
      countedAt: server.clock().toISOString(),
    });
    expect(await seller.stock(mug)).toMatchObject({ on_hand: 10, reserved: 2 });
  });

  test('units added after shipping are held and reserved, and then ship once', async ({
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const sale = sell(store, mug, 2);
    const order = await report(sale);
    store.outage = 503;
    await seller.mark(order, Shipped);

    expect((await change(order, { lines: [{ ...sale.lines[0], quantity: 5 }] })).status).toBe(
      Check,
    );
    expect(await seller.stock(mug)).toMatchObject({ on_hand: 8, reserved: 3 });
    await change(order, { status: 'shipped' });
    expect(await seller.stock(mug)).toMatchObject({ on_hand: 5, reserved: 0 });
  });

  test('a line that loses its listing is the same line, and a swapped one leaves the subtotal', async ({
    server,
    seller,
  }) => {
    const [mug, cap] = [await seller.addProduct('MUG', 10), await seller.addProduct('CAP', 10)];
    const { store, report, change } = await quietStore(server, seller, [mug, cap]);
    const [shipped, swapped] = [sell(store, mug, 2, { status: 'shipped' }), sell(store, mug)];

    expect(
      (await change(await report(shipped), { lines: [{ ...shipped.lines[0], listing_id: null }] }))
        .lines,
    ).toHaveLength(1);
    const lines = [{ ...swapped.lines[0], listing_id: 'CAP', sku: 'CAP' }];
    expect((await change(await report(swapped), { lines })).subtotal).toBe('10.00');
    expect([await seller.quantity(mug), await seller.quantity(cap)]).toEqual([8, 9]);
  });

  test('an old shipped order with no shipping date moves nothing, however lately it was edited', async ({
    server,
    seller,
    mug,
    shop: { store, report },
  }) => {
    await report(
      sell(store, mug, 2, {
        status: 'shipped',
        created_at: addMs(mug.created_at, -20 * DAY_MS),
        updated_at: server.clock().toISOString(),
      }),
    );
    expect(await seller.quantity(mug)).toBe(10);
  });

  test('an old report that arrives late changes nothing', async ({
    server,
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const paid = sell(store, mug, 2);
    server.clockOffsetMs = 1000;
    await change(await report(paid), { status: 'cancelled' });

    expect((await report(paid)).status).toBe(Cancelled);
    expect(await seller.quantity(mug)).toBe(10);
  });

  test('changed lines move only the difference, and a box packed before the change is refused', async ({
    server,
    seller,
  }) => {
    const [mug, cap] = [await seller.addProduct('MUG', 10), await seller.addProduct('CAP', 10)];
    const { store, report, change } = await quietStore(server, seller, [mug, cap]);
    const sale = store.shop.sell({
      items: [
        { listingId: 'MUG', quantity: 3 },
        { listingId: 'CAP', quantity: 1 },
      ],
    });
    const order = await report(sale);

    await change(order, { lines: [{ ...sale.lines[0], cancelled_quantity: 1 }] });
    expect([await seller.quantity(mug), await seller.quantity(cap)]).toEqual([8, 10]);
    for (const [own, revenue] of [
      [{ price: '4.00' }, '8.00'],
      [{ total: '10.00' }, '6.67'],
    ]) {
      await change(order, {
        lines: [{ ...sale.lines[0], total: undefined, ...own, cancelled_quantity: 1 }],
      });
      expect((await seller.get('/api/reports/sales')).total).toMatchObject({ units: 2, revenue });
    }
    const stale = { orderId: order.id, from: Ready, to: Packed, revision: order.revision };
    expect(await seller.command('order.setStatus', stale)).toMatchObject({
      outcome: 'rejected',
      code: 'order_changed',
    });
  });

  test('a cancellation request holds an order once, and a released order stays released', async ({
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const order = await report(sell(store, mug));

    expect(await change(order, { cancel_requested: true })).toMatchObject({
      status: Check,
      hold: 'cancel_requested',
    });
    await seller.post(`/api/orders/${order.id}/release`);
    expect(await change(order, { shipping_method: 'Express' })).toMatchObject({
      status: Ready,
      hold: null,
    });
  });

  test.for([
    ['without an address is held', { address: null }, Check, 9],
    ['for pick-up needs no address', { address: null, pick_up: true }, Ready, 9],
    ['handed over the counter leaves the shelf', { status: 'handed_over' }, Fulfilled, 9],
    ['in a status that we do not know keeps its stock', { status: 'teleporting' }, Unknown, 9],
    [
      'of downloads moves nothing',
      { lines: [{ id: '1', listing_id: 'MUG', quantity: 1, price: '1', digital: true }] },
      Virtual,
      10,
    ],
  ])(
    'an order %s',
    async ([, details, status, quantity], { seller, mug, shop: { store, report } }) => {
      expect((await report(sell(store, mug, 1, details))).status).toBe(status);
      expect(await seller.quantity(mug)).toBe(quantity);
    },
  );

  test('a waiting order is released when payment arrives, or when its date comes', async ({
    server,
    seller,
    mug,
    shop: { store, report, change },
  }) => {
    const unpaid = await report(sell(store, mug, 1, { status: 'pending' }));
    const preorder = await report(
      sell(store, mug, 1, { ship_after: addMs(unpaid.created_at, DAY_MS) }),
    );
    expect([unpaid.status, preorder.status]).toEqual([Waiting, Waiting]);

    expect((await change(unpaid, { status: 'paid' })).status).toBe(Ready);
    server.clockOffsetMs = DAY_MS + HOUR_MS;
    await expect.poll(async () => (await seller.order(preorder)).status).toBe(Ready);
  });

  test("moving in from a channel's export counts no earlier sale twice", async ({
    server,
    seller,
  }) => {
    const store = await server.storefront([
      { sku: 'MUG', title: 'Mug', price: '10.00', quantity: 10 },
    ]);
    const created_at = addMs(server.clock().toISOString(), -DAY_MS);
    sell(store, { sku: 'MUG' }, 3, {
      created_at,
      status: 'shipped',
      shipped_at: addMs(created_at, HOUR_MS),
    });
    sell(store, { sku: 'MUG' }, 2, { created_at });
    await seller.importFile(
      'Handle,Title,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price\nmug,Mug,Default Title,MUG,5,10',
    );

    await seller.connect(store);
    const [mug] = (await seller.get('/api/products')).products.data;
    expect(await seller.stock(mug)).toEqual({ quantity: 5, on_hand: 7, reserved: 2 });
    expect(shown(store, mug).quantity).toBe(5);
  });
});
