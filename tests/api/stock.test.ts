import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { HOUR_MS } from '../../src/domain/time.ts';
import { sell, shown, test } from '../support/api-test.ts';

const { Ready, Packed, Shipped, Cancelled, Waiting, Returned, PartiallyReturned } = OrderStatus;

describe('orders and stock', () => {
  test('S1: twelve orders at once for ten units are all stored, two are short, and channels get 0', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const stores = [await server.storefront([mug]), await server.storefront([mug])];
    for (const store of stores) await seller.connect(store);

    for (let sale = 0; sale < 12; sale++) sell(stores[sale % 2], mug);

    await expect.poll(async () => (await seller.orders()).length).toBe(12);
    expect(await seller.stock(mug)).toEqual({ quantity: -2, on_hand: 10, reserved: 12 });
    expect((await seller.orders()).filter((order) => order.short)).toHaveLength(2);
    await expect.poll(() => stores.map((store) => shown(store, mug).quantity)).toEqual([0, 0]);
  });

  test('the newest orders are the short ones, until stock arrives or an earlier one is cancelled', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 1);
    const [first] = [
      await seller.addOrder(mug),
      await seller.addOrder(mug),
      await seller.addOrder(mug),
    ];
    const shortness = async () => (await seller.orders()).map((order) => order.short);
    expect(await shortness()).toEqual([false, true, true]);

    await seller.mark(first, Cancelled);
    expect(await shortness()).toEqual([false, false, true]);
    await seller.command('stock.adjust', { productId: mug.id, delta: 1 });
    expect(await shortness()).toEqual([false, false, false]);
  });

  test('S2: saving a title, online or from a device, leaves a sale made meanwhile alone', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 2);
    await seller.addOrder(mug);

    await seller.put(`/api/products/${mug.id}`, { title: 'From the desk' });
    await seller.command('product.update', {
      productId: mug.id,
      changes: { title: 'From the tablet' },
    });

    expect(await seller.product(mug)).toMatchObject({ title: 'From the tablet', quantity: 1 });
  });

  test('S3: a unit that was returned and restocked does not come back again on cancelling', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 100);
    const order = await seller.addOrder(mug);
    await seller.mark(order, Shipped);
    await seller.post(`/api/orders/${order.id}/returns`, {
      lines: [{ line_id: order.lines[0].id, quantity: 1, restock: true }],
    });
    await seller.mark(order, Cancelled);

    expect(await seller.stock(mug)).toEqual({ quantity: 100, on_hand: 100, reserved: 0 });
  });

  test('stock moves once however often the status flips', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const order = await seller.addOrder(mug, 3);

    await seller.mark(order, Packed, Shipped, Ready, Shipped, Packed);
    expect(await seller.stock(mug)).toEqual({ quantity: 7, on_hand: 10, reserved: 3 });
    await seller.mark(order, Shipped, Shipped);
    expect(await seller.stock(mug)).toEqual({ quantity: 7, on_hand: 7, reserved: 0 });
  });

  test.for([
    ['waiting keeps the reservation', [Waiting], { on_hand: 10, reserved: 3 }],
    ['cancelling before shipping releases it', [Packed, Cancelled], { on_hand: 10, reserved: 0 }],
    [
      'cancelling after shipping brings nothing back',
      [Shipped, Cancelled],
      { on_hand: 7, reserved: 0 },
    ],
    ['Returned alone brings nothing back', [Shipped, Returned], { on_hand: 7, reserved: 0 }],
  ])('%s', async ([, statuses, figures], { seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    await seller.mark(await seller.addOrder(mug, 3), ...statuses);
    expect(await seller.stock(mug)).toMatchObject(figures);
  });

  test('returns come in parts, restocked or scrapped, and never exceed what shipped', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const order = await seller.addOrder(mug, 3);
    const takeBack = (quantity, restock) =>
      seller.send('POST', `/api/orders/${order.id}/returns`, {
        lines: [{ line_id: order.lines[0].id, quantity, restock }],
      });
    await seller.mark(order, Shipped);

    expect((await takeBack(1, false)).body.order.status).toBe(PartiallyReturned);
    expect((await takeBack(3, true)).body.errors).toEqual({
      'lines.0.quantity': ['The line has 2 shipped and not yet returned.'],
    });
    expect((await takeBack(2, true)).body.order.status).toBe(Returned);
    expect(await seller.quantity(mug)).toBe(9);
  });

  test('a part shipment stays gone when the rest is un-shipped or cancelled', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const order = await seller.addOrder(mug, 5);

    await seller.post(`/api/orders/${order.id}/shipments`, {
      lines: [{ line_id: order.lines[0].id, quantity: 2 }],
    });
    expect(await seller.stock(mug)).toEqual({ quantity: 5, on_hand: 8, reserved: 3 });
    await seller.mark(order, Shipped, Ready, Cancelled);
    expect(await seller.stock(mug)).toEqual({ quantity: 8, on_hand: 8, reserved: 0 });
  });

  test('a virtual product moves no stock', async ({ seller }) => {
    const voucher = await seller.addProduct('VOUCHER', 5, { isVirtual: true });
    const mug = await seller.addProduct('MUG', 1);
    const lines = [voucher, mug].map(({ id }) => ({ product_id: id, quantity: 1, price: 5 }));
    await seller.addOrder(voucher, 2);
    await seller.mark(await seller.addOrder(voucher, 1, { lines }), Shipped);
    expect(await seller.quantity(voucher)).toBe(5);
  });

  test('setting the quantity posts the difference, with who did it', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    await seller.addOrder(mug, 2);
    const { product } = await seller.put(`/api/products/${mug.id}`, { quantity: 20 });

    expect(product).toMatchObject({ quantity: 20, on_hand: 22, reserved: 2 });
    expect((await seller.ledger(mug)).at(-1)).toMatchObject({
      on_hand_delta: 12,
      author: seller.credentials.username,
    });
  });
});

describe('packs', () => {
  test('S4: a kit follows its scarcest component', async ({ seller }) => {
    const [a, b] = [await seller.addProduct('A', 10), await seller.addProduct('B', 4)];
    const kit = await seller.addPack('KIT', [
      [a, 2],
      [b, 1],
    ]);
    expect(await seller.quantity(kit)).toBe(4);

    await seller.addOrder(kit);
    expect(await seller.quantity(kit)).toBe(3);
    await seller.addOrder(a, 3);
    expect(await seller.quantity(kit)).toBe(2);
  });

  test('a nested pack sums a component that it holds twice', async ({ seller }) => {
    const a = await seller.addProduct('A', 10);
    const crate = await seller.addPack('CRATE', [
      [await seller.addPack('PAIR', [[a, 2]]), 2],
      [a, 1],
    ]);
    expect(await seller.quantity(crate)).toBe(2);

    await seller.addOrder(crate);
    expect(await seller.quantity(a)).toBe(5);
  });

  test('a sale keeps the components that the pack had at that moment', async ({ seller }) => {
    const [a, b] = [await seller.addProduct('A', 10), await seller.addProduct('B', 10)];
    const kit = await seller.addPack('KIT', [[a, 2]]);
    const order = await seller.addOrder(kit);

    await seller.post(`/api/product-components/${kit.id}`, {
      components: [{ product_id: b.id, quantity: 1 }],
    });
    await seller.mark(order, Shipped);
    expect([await seller.quantity(a), await seller.quantity(b)]).toEqual([8, 10]);
  });

  test('a cycle, a pack with stock of its own and adjusting a pack are refused', async ({
    seller,
  }) => {
    const [stocked, empty] = [
      await seller.addProduct('STOCKED', 1),
      await seller.addProduct('EMPTY'),
    ];
    const outer = await seller.addPack('OUTER', [[await seller.addPack('INNER', [[empty, 1]]), 1]]);
    const compose = async (pack, part) =>
      (
        await seller.send('POST', `/api/product-components/${pack.id}`, {
          components: [{ product_id: part.id, quantity: 1 }],
        })
      ).body.errors;

    expect(await compose(empty, outer)).toEqual({
      'components.0.product_id': [expect.stringContaining('cannot contain itself')],
    });
    expect(await compose(stocked, empty)).toEqual({
      components: [expect.stringContaining('has stock')],
    });
    expect(await seller.command('stock.adjust', { productId: outer.id, delta: 1 })).toMatchObject({
      code: 'pack_has_no_stock',
    });
  });
});

describe('counts', () => {
  function anHourPasses(server) {
    server.clockOffsetMs += HOUR_MS;
    return server.clock().toISOString();
  }

  test('on hand becomes the count, plus packed boxes, plus movements since', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 20);
    const [boxed, later] = [await seller.addOrder(mug, 2), await seller.addOrder(mug, 3)];
    await seller.mark(boxed, Packed);
    const countedAt = anHourPasses(server);
    anHourPasses(server);
    await seller.mark(later, Shipped);

    await seller.command('stock.count', { productId: mug.id, count: 15, countedAt });
    expect(await seller.stock(mug)).toEqual({ on_hand: 15 + 2 - 3, reserved: 2, quantity: 12 });
  });

  test('an older count never overrides a newer one', async ({ server, seller }) => {
    const mug = await seller.addProduct('MUG', 20);
    const [older, newer] = [anHourPasses(server), anHourPasses(server)];

    await seller.command('stock.count', { productId: mug.id, count: 12, countedAt: newer });
    expect(
      await seller.command('stock.count', { productId: mug.id, count: 5, countedAt: older }),
    ).toMatchObject({ code: 'newer_count' });
    expect(await seller.quantity(mug)).toBe(12);
  });

  test('a box packed offline before a count is not taken off the shelf twice', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const order = await seller.addOrder(mug, 2);
    const [packedAt, countedAt] = [anHourPasses(server), anHourPasses(server)];

    await seller.command('stock.count', { productId: mug.id, count: 8, countedAt });
    await seller.command(
      'order.setStatus',
      { orderId: order.id, from: Ready, to: Packed },
      { at: packedAt },
    );
    await seller.mark(order, Shipped);
    expect(await seller.stock(mug)).toEqual({ quantity: 8, on_hand: 8, reserved: 0 });
  });
});

test('a component with nothing to ship neither limits its pack nor moves', async ({ seller }) => {
  const [kit, ebook] = [await seller.addProduct('KIT', 5), await seller.addProduct('EBOOK')];
  const pack = await seller.addPack('BOTH', [
    [kit, 1],
    [ebook, 1],
  ]);
  await seller.put(`/api/products/${ebook.id}`, { isVirtual: true });
  expect(await seller.quantity(pack)).toBe(5);

  expect((await seller.addOrder(pack)).short).toBe(false);
  expect([await seller.quantity(pack), await seller.quantity(ebook)]).toEqual([4, 0]);
});
