import { describe, expect } from 'vitest';
import { EXCEPTION_STATUSES, exceptionsOf } from '../../src/domain/orders/exceptions.ts';
import { parcelOf } from '../../src/domain/orders/parcel.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { watchOrdersIn } from '../../src/offline/watched-orders.ts';
import { sell } from '../support/api-test.ts';
import { nodeDevice } from '../support/node-device.ts';
import { MAYA, test } from '../support/order-test.ts';

const { Ready, Packed, Shipped, Cancelled, Check, Returned, PartiallyReturned } = OrderStatus;
const CORRECTED = { name: 'Maya Chen', address: '21 Maple Avenue', city: 'Portland' };
const put = (seller, { id }, body) => seller.send('PUT', `/api/orders/${id}`, body);

describe('correcting an address', () => {
  test("it stands when the channel repeats its own, and gives way when the channel's changes", async ({
    seller,
    shop,
  }) => {
    const order = await shop.order({ address: MAYA });
    const { body } = await put(seller, order, { shippingAddress: CORRECTED });
    expect(body).toMatchObject({
      order: { revision: order.revision + 1, events: [{ text: 'Changed the address' }] },
      metrics: { ready: { count: 1 } },
    });

    const repeated = await shop.change(order, { shipping_method: 'Express' });
    expect([repeated.detail.shippingAddress, repeated.revision, repeated.hashes]).toEqual([
      CORRECTED,
      body.order.revision,
      body.order.hashes,
    ]);
    const moved = await shop.change(order, { address: { ...MAYA, line1: '9 New Road' } });
    expect(moved.detail.shippingAddress.address).toBe('9 New Road');
  });

  test('a packed order goes to Check, and a shipped one refuses', async ({ seller, mug }) => {
    const [packed, shipped] = [await seller.addOrder(mug), await seller.addOrder(mug)];
    await seller.mark(packed, Packed);
    await seller.mark(shipped, Shipped);

    expect((await put(seller, packed, { shippingAddress: CORRECTED })).body.order).toMatchObject({
      status: Check,
      hold: 'changed_after_packing',
      detail: { pickUp: false },
    });
    expect((await put(seller, shipped, { shippingAddress: CORRECTED })).body.message).toBe(
      'The address can be changed only until the order ships.',
    );
  });

  test('an order held for want of an address stays released once it has one', async ({
    seller,
    shop,
  }) => {
    const order = await shop.order({ address: null });
    await put(seller, order, { shippingAddress: CORRECTED });
    await seller.post(`/api/orders/${order.id}/release`);
    expect(await shop.change(order, { shipping_method: 'Express' })).toMatchObject({
      status: Ready,
      detail: { shippingAddress: CORRECTED },
    });
  });

  test('a stale revision, half an address or a refused move changes nothing at all', async ({
    seller,
    shop,
  }) => {
    const order = await shop.order();
    const answers = [
      await put(seller, order, { shippingAddress: CORRECTED, revision: order.revision + 1 }),
      await put(seller, order, { shippingAddress: { name: 'Maya' } }),
      await put(seller, order, { shippingAddress: CORRECTED, note: 'Hello', status: Returned }),
    ];
    expect(answers.map(({ body }) => body.code)).toEqual([
      'order_changed',
      'invalid_input',
      'move_not_allowed',
    ]);
    expect(await seller.order(order)).toEqual(order);
  });
});

test('changed personalisation holds a packed order', async ({ seller, shop }) => {
  const order = await shop.order();
  await seller.mark(order, Packed);
  const [line] = shop.store.shop.orders.get(order.external_id).lines;
  expect(
    await shop.change(order, { lines: [{ ...line, personalisation: 'For Ada' }] }),
  ).toMatchObject({ status: Check, lines: [{ personalisation: 'For Ada' }] });
});

test('a return is restocked or scrapped by the unit, and the timeline says who did which', async ({
  seller,
  mug,
}) => {
  const order = await seller.addOrder(mug, 3);
  await seller.mark(order, Shipped);
  const takeBack = (...lines) =>
    seller.send('POST', `/api/orders/${order.id}/returns`, {
      lines: lines.map(([quantity, restock]) => ({
        line_id: order.lines[0].id,
        quantity,
        restock,
      })),
    });

  expect((await takeBack([1, true], [1, false])).body.order).toMatchObject({
    status: PartiallyReturned,
    events: [
      { text: 'Took back and restocked 1 × Title of MUG', author: seller.credentials.username },
      { text: 'Took back and scrapped 1 × Title of MUG' },
    ],
  });
  expect((await takeBack([1, true], [1, true])).status).toBe(422);
  expect(await seller.quantity(mug)).toBe(8);
  expect((await takeBack([1, true])).body.order.status).toBe(Returned);
  expect(await seller.quantity(mug)).toBe(9);
});

test('a part shipment or a return that is sent twice counts once', async ({ seller, mug }) => {
  const order = await seller.addOrder(mug, 5);
  async function twice(what, ...parts) {
    const lines = parts.map((part) => ({ line_id: order.lines[0].id, before: 0, ...part }));
    const send = () => seller.send('POST', `/api/orders/${order.id}/${what}`, { lines });
    expect((await send()).status).toBe(200);
    return (await send()).body.message;
  }

  expect(await twice('shipments', { quantity: 2 })).toMatch('shows 2 × Title of MUG as shipped');
  await seller.mark(order, Shipped);
  expect(
    await twice('returns', { quantity: 1, restock: true }, { quantity: 1, restock: false }),
  ).toMatch('shows 2 × Title of MUG as returned');
  expect(await seller.stock(mug)).toEqual({ on_hand: 6, reserved: 0, quantity: 6 });
});

describe('an order cancelled after packing', () => {
  test('a release from Check does not unpack its box', async ({ seller, mug }) => {
    const order = await seller.addOrder(mug);
    await seller.mark(order, Packed);
    await put(seller, order, { shippingAddress: CORRECTED });
    await seller.post(`/api/orders/${order.id}/release`);
    await seller.mark(order, Cancelled);
    expect((await seller.order(order)).unpack_due).toBe(true);
  });
  test.for([
    ['packed', [Packed], true],
    ['never packed', [], false],
    ['unpacked first', [Packed, Ready], false],
    ['shipped', [Packed, Shipped], false],
  ])('one that was %s has a box to unpack, or not', async ([, moves, due], { seller, mug }) => {
    const order = await seller.addOrder(mug);
    await seller.mark(order, ...moves, Cancelled);
    expect((await seller.order(order)).unpack_due).toBe(due);
  });

  test('S8: the box is remembered through Check and later reports, until somebody unpacks it', async ({
    seller,
    shop,
  }) => {
    const order = await shop.order();
    await seller.mark(order, Packed);
    await shop.change(order, { cancel_requested: true });
    await shop.change(order, { status: 'cancelled' });
    expect((await shop.change(order, { shipping_method: 'A' })).unpack_due).toBe(true);

    await seller.post(`/api/orders/${order.id}/unpacked`);
    expect(await shop.change(order, { shipping_method: 'B' })).toMatchObject({
      unpack_due: false,
      events: [{ text: 'Unpacked the box' }],
    });
  });
});

test('a part shipment made by mistake is undone once, and stays undone', async ({
  seller,
  mug,
}) => {
  const order = await seller.addOrder(mug, 5);
  const send = (path, quantity, more = {}) =>
    seller.send('POST', `/api/orders/${order.id}/${path}`, {
      lines: [{ line_id: order.lines[0].id, quantity, ...more }],
    });
  await send('shipments', 3);
  await send('returns', 1, { restock: false });
  await seller.mark(order, Shipped);
  expect((await send('shipments/undo', 1)).body.code).toBe('move_not_allowed');
  await seller.mark(order, Packed);
  expect((await send('shipments/undo', 3)).status).toBe(422);

  const { body } = await send('shipments/undo', 2, { before: 3 });

  expect(body.order).toMatchObject({ status: Ready, lines: [{ shipped: 1 }] });
  expect(await seller.stock(mug)).toEqual({ on_hand: 9, reserved: 4, quantity: 5 });
  expect((await send('shipments/undo', 2, { before: 3 })).body.code).toBe('order_changed');
  await seller.mark(order, Shipped, Ready);
  expect(await seller.stock(mug)).toEqual({ on_hand: 9, reserved: 4, quantity: 5 });
});

describe('a count that has found the units of a mistaken part shipment', () => {
  const now = (server) => server.clock().toISOString();
  const later = (server) => (server.clockOffsetMs += 1000);
  const send = (seller, order, path, quantity) =>
    seller.post(`/api/orders/${order.id}/${path}`, {
      lines: [{ line_id: order.lines[0].id, quantity }],
    });

  test.for(['before', 'after'])(
    'stands if it arrives %s the undoing',
    async (arrives, { server, seller, mug }) => {
      const order = await seller.addOrder(mug, 5);
      await send(seller, order, 'shipments', 2);
      later(server);
      const count = { productId: mug.id, count: 10, countedAt: now(server) };
      later(server);

      if (arrives === 'before') await seller.command('stock.count', count);
      await send(seller, order, 'shipments/undo', 2);
      if (arrives === 'after') await seller.command('stock.count', count);

      expect(await seller.stock(mug)).toEqual({ on_hand: 10, reserved: 5, quantity: 5 });
    },
  );

  test('keeps nothing back of a later shipment, also of packs in a packed order', async ({
    server,
    seller,
    mug,
  }) => {
    const order = await seller.addOrder(await seller.addPack('PAIR', [[mug, 2]]), 5);
    await send(seller, order, 'shipments', 2);
    later(server);
    await seller.command('stock.count', { productId: mug.id, count: 10, countedAt: now(server) });
    later(server);
    await send(seller, order, 'shipments', 1);
    await seller.mark(order, Packed);
    expect((await seller.stock(mug)).on_hand).toBe(8);

    await send(seller, order, 'shipments/undo', 2);
    expect(await seller.stock(mug)).toEqual({ on_hand: 10, reserved: 8, quantity: 2 });
    await send(seller, order, 'shipments/undo', 1);
    expect(await seller.stock(mug)).toEqual({ on_hand: 10, reserved: 10, quantity: 0 });
  });
});

test('going back to Ready takes back the last parcel, and not the one before', async ({
  seller,
  mug,
}) => {
  const order = await seller.addOrder(mug, 3);
  for (const quantity of [1, 2])
    await seller.post(`/api/orders/${order.id}/shipments`, {
      lines: [{ line_id: order.lines[0].id, quantity }],
    });
  await seller.mark(order, Ready);
  expect(await seller.stock(mug)).toEqual({ on_hand: 9, reserved: 2, quantity: 7 });
});

describe('"It already left" posts the parcel as it was packed', () => {
  test.for([
    ['units added since keep the order open', { quantity: 5 }, Ready, { on_hand: 7, reserved: 2 }],
    ['units cancelled since have left', { cancelled_quantity: 2 }, Shipped, { on_hand: 7 }],
  ])('%s', async ([, change, status, stock], { seller, shop, mug }) => {
    const order = await shop.report(sell(shop.store, mug, 3));
    const [line] = shop.store.shop.orders.get(order.external_id).lines;
    await shop.change(order, { lines: [{ ...line, ...change }] });
    for (let twice = 0; twice < 2; twice++)
      await seller.command('order.confirmLeft', { orderId: order.id, parcel: parcelOf(order) });
    expect((await seller.order(order)).status).toBe(status);
    expect(await seller.stock(mug)).toMatchObject(stock);
  });
});

test('what has become a pack since it was sold is not restocked', async ({ seller, mug }) => {
  const set = await seller.addProduct('SET', 1);
  const order = await seller.addOrder(set);
  await seller.mark(order, Shipped);
  await seller.post(`/api/product-components/${set.id}`, {
    components: [{ product_id: mug.id, quantity: 2 }],
  });
  const takeBack = (restock) =>
    seller.post(`/api/orders/${order.id}/returns`, {
      lines: [{ line_id: order.lines[0].id, quantity: 1, restock }],
    });
  await expect(takeBack(true)).rejects.toThrow('SET has become a pack since.');
  expect((await takeBack(false)).order.status).toBe(Returned);
});

test('a shipped order keeps its buyer when the channel stops showing them', async ({
  seller,
  shop,
}) => {
  const order = await shop.order({ address: MAYA });
  await seller.mark(order, Shipped);
  expect(await shop.change(order, { address: null, email: null })).toMatchObject({
    hashes: order.hashes,
    detail: { shippingAddress: { name: 'Maya Chen' } },
  });
});

describe('an order entered by hand', () => {
  test("a pick-up keeps the buyer's name and phone, and is found by them", async ({
    seller,
    mug,
  }) => {
    const shippingAddress = { name: 'Teo Sato', phone: '503-555-0142' };
    const order = await seller.addOrder(mug, 1, { pickUp: true, shippingAddress });

    expect(order).toMatchObject({ status: Ready, detail: { pickUp: true, shippingAddress } });
    expect(await seller.orders('buyer=sato+5550142')).toHaveLength(1);
    await expect(seller.addOrder(mug, 1, { pickUp: false })).rejects.toThrow('Give an address');
  });

  test('a number that the packing station would take for another order is refused', async ({
    seller,
    mug,
    shop,
  }) => {
    await shop.order({ number: '#77', address: MAYA });
    const first = { number: 'Fair-1', external_id: 'once' };
    const order = await seller.addOrder(mug, 1, first);
    await seller.mark(order, Shipped);

    for (const number of ['77', '#FAIR-1'])
      await expect(seller.addOrder(mug, 1, { number })).rejects.toThrow('Another order has');
    await expect(seller.addOrder(mug, 1, { number: 'm-900' })).rejects.toThrow('automatically');
    expect((await seller.addOrder(mug, 1, first)).id).toBe(order.id);
    expect(await seller.stock(mug)).toMatchObject({ on_hand: 9, reserved: 1 });
  });

  test('it is Virtual if it has nothing to ship', async ({ seller, mug }) => {
    const pattern = await seller.addProduct('PATTERN', 0, { isVirtual: true });
    const lines = [pattern, mug].map(({ id }) => ({ product_id: id, quantity: 1, price: 5 }));

    expect(await seller.addOrder(pattern)).toMatchObject({
      status: OrderStatus.Virtual,
      closed_at: expect.any(String),
      detail: { pickUp: false },
    });
    expect((await seller.addOrder(mug, 1, { lines })).status).toBe(Ready);
  });
});

test("a refused shipment is among a device's exceptions until somebody has told the channel", async ({
  seller,
  shop,
}) => {
  const order = await shop.order({ address: MAYA });
  const [device, watch] = [nodeDevice(seller), watchOrdersIn(EXCEPTION_STATUSES)];
  async function exceptions() {
    await device.drain();
    return (await watch(device.db)).flatMap(exceptionsOf);
  }
  shop.store.intercept = ({ url }) => (url.pathname.endsWith('/shipment') ? 400 : undefined);
  await seller.mark(order, Shipped);
  await expect.poll(exceptions).toEqual(['not_told']);

  const { order: told } = await seller.post(`/api/orders/${order.id}/channel-told`);

  expect(told).toMatchObject({
    confirmation: 'sent',
    events: [{ text: expect.stringContaining('by hand') }],
  });
  expect(await exceptions()).toEqual([]);
});
