import { expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { pickList } from '../../src/domain/packing/contents.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { emptyMirror, readOrdersIn } from '../../src/offline/mirror.ts';
import { readProductsOn } from '../../src/offline/packing.ts';
import { watchOrdersIn } from '../../src/offline/watched-orders.ts';
import { test as base, sell } from '../support/api-test.ts';
import { eventually } from '../support/eventually.ts';
import { packingStation } from '../support/packing-station.ts';

const { Ready, Packed, Shipped, Cancelled, Check } = OrderStatus;

const test = base.extend({
  async shop({ seller }, use) {
    const mug = await seller.addProduct('MUG', 50, { location: 'A10', barcodes: ['012345678905'] });
    const cap = await seller.addProduct('CAP', 50, { location: 'A2' });
    const order = async (external_id, ...lines) =>
      (
        await seller.post('/api/orders/manual', {
          external_id,
          lines: lines.map(([{ id }, quantity]) => ({ product_id: id, quantity, price: 1 })),
        })
      ).order;
    await use({ mug, cap, order });
  },
});

const historyOf = async (seller, order) =>
  (await seller.order(order)).history.map(({ status }) => status);

test('scans that come faster than the database are each judged in turn', async ({
  seller,
  shop,
}) => {
  const first = await shop.order('A1', [shop.mug, 2], [shop.cap, 1]);
  const second = await shop.order('A2', [shop.cap, 1]);
  const bench = await packingStation(seller);

  expect(await bench.scan('MUG', first, 'cap', 'CAP', 'HAT', '0012345678905', 'MUG')).toEqual([
    'unknown-order',
    'opened',
    'right',
    'too-many',
    'wrong',
    'right',
    'done',
  ]);
  expect(await bench.scan('MUG', first, '#a2', 'CAP', first, 'MUG')).toEqual([
    'too-many',
    'done',
    'opened',
    'done',
    'stop',
    'stop',
  ]);
  await bench.sync();
  for (const order of [first, second])
    expect(await historyOf(seller, order)).toEqual([Ready, Packed]);
});

test('an unfinished box is set aside only on a second scan, and keeps its counts for a week', async ({
  seller,
  shop,
}) => {
  const first = await shop.order('A1', [shop.mug, 3]);
  const second = await shop.order('A2', [shop.cap, 2]);
  const bench = await packingStation(seller);

  expect(await bench.scan(second, first, 'A2', 'MUG', second, second, 'CAP')).toEqual([
    'opened',
    'opened',
    'unfinished',
    'right',
    'unfinished',
    'opened',
    'right',
  ]);
  await bench.reload();
  expect(bench.counts()).toEqual(['CAP 1/2']);
  await bench.scan('CAP', first);
  expect(bench.counts()).toEqual(['MUG 1/3']);

  bench.device.clock = () => new Date(Date.now() + 8 * DAY_MS);
  await bench.reload();
  await bench.scan(first);
  expect(bench.counts()).toEqual(['MUG 0/3']);
});

test('undo takes back counts by scan and by hand, and reopens a closed box after a reload', async ({
  seller,
  shop,
}) => {
  const order = await shop.order('A1', [shop.mug, 20]);
  const key = `product:${shop.mug.id}`;
  const bench = await packingStation(seller);
  await bench.scan(order, 'MUG');
  await bench.station.recount(key, () => 21);
  expect([bench.said(), ...bench.counts()]).toEqual(['too-many', 'MUG 1/20']);
  await bench.station.recount(key, () => 20);

  await bench.reload();
  expect(bench.said()).toBe('done');
  await bench.station.undo();
  expect(bench.counts()).toEqual(['MUG 1/20']);
  await bench.station.undo();
  await bench.station.undo();
  expect(bench.counts()).toEqual(['MUG 0/20']);
  expect(await bench.sync()).toBe('undone');
  expect(await historyOf(seller, order)).toEqual([Ready, Packed, Ready]);
});

test('O8: a box that could not be saved as Packed is never called done', async ({
  seller,
  shop,
}) => {
  const order = await shop.order('A1', [shop.mug, 1]);
  const bench = await packingStation(seller);
  bench.canSave = false;
  expect(await bench.scan(order, 'MUG')).toEqual(['opened', 'not-saved']);
  bench.canSave = true;
  await bench.station.finish();
  expect(await bench.sync()).toBe('done');
  expect(await historyOf(seller, order)).toEqual([Ready, Packed]);
});

test('a pack is opened as it was sold, and can be scanned whole or part by part', async ({
  seller,
  shop,
}) => {
  const pair = await seller.addPack('PAIR', [[shop.mug, 2]]);
  const set = await seller.addPack('SET', [
    [pair, 1],
    [shop.cap, 1],
  ]);
  const order = await shop.order('A1', [set, 2], [shop.mug, 1]);
  await seller.post(`/api/product-components/${pair.id}`, {
    components: [{ product_id: shop.mug.id, quantity: 6 }],
  });
  const bench = await packingStation(seller);

  await bench.scan(order, 'SET');
  expect(bench.counts()).toEqual(['CAP 1/2', 'MUG 2/5']);
  expect(await bench.scan('CAP', 'SET', 'MUG', 'MUG', 'MUG')).toEqual([
    'right',
    'too-many',
    'right',
    'right',
    'done',
  ]);
});

test('the pick list adds up packs and lines across orders, in natural location order', async ({
  seller,
  shop,
}) => {
  const loose = await seller.addProduct('AXE', 5);
  const tea = await seller.addProduct('TEA', 5, { location: 'a2-1' });
  const voucher = await seller.addProduct('VOUCHER', 5, { isVirtual: true });
  const set = await seller.addPack('SET', [
    [shop.mug, 2],
    [tea, 1],
    [voucher, 1],
  ]);
  const first = await shop.order('A1', [loose, 1], [set, 2], [voucher, 1]);
  const second = await shop.order('A2', [shop.mug, 3], [shop.cap, 1]);
  await seller.post(`/api/orders/${second.id}/shipments`, {
    lines: [{ line_id: second.lines[0].id, quantity: 2 }],
  });
  const { db } = (await packingStation(seller)).device;

  const orders = await db.orders.bulkGet([first.id, second.id]);
  const list = pickList(orders, await readProductsOn(db, orders)).map((item) => [
    item.location,
    item.sku,
    item.quantity,
    item.sources.map(({ of }) => of.order.number).join(),
  ]);
  expect(list).toEqual([
    ['A2', 'CAP', 1, 'A2'],
    ['a2-1', 'TEA', 2, 'A1'],
    ['A10', 'MUG', 5, 'A1,A2'],
    ['', 'AXE', 1, 'A1'],
  ]);
});

test('a cancellation stops the packer, but shipping what they packed does not', async ({
  seller,
  shop,
}) => {
  const first = await shop.order('A1', [shop.mug, 1]);
  const second = await shop.order('A2', [shop.mug, 2]);
  const bench = await packingStation(seller);
  await bench.scan(first, 'MUG');
  await bench.sync();
  await seller.mark(first, Shipped);
  expect(await bench.sync()).toBe('done');

  await bench.scan(second, 'MUG');
  await seller.mark(second, Cancelled);
  expect(await bench.sync()).toBe('stop');
  expect(await bench.scan('MUG')).toEqual(['stop']);
  expect(await bench.device.db.outbox.count()).toBe(0);
});

test('the orders behind the counts in the navigation stay equal to a full read', async ({
  seller,
  shop,
}) => {
  const first = await shop.order('A1', [shop.mug, 30]);
  const second = await shop.order('A2', [shop.mug, 20]);
  const { device } = await packingStation(seller);
  const readWatched = watchOrdersIn([Ready, Packed]);
  const steps = [
    () => device.queue('order.setStatus', { orderId: first.id, from: Ready, to: Packed }),
    () => device.db.outbox.clear(),
    () => seller.command('stock.adjust', { productId: shop.mug.id, delta: -5 }).then(device.drain),
    () => device.queue('order.setStatus', { orderId: second.id, from: Ready, to: Shipped }),
    () => seller.mark(first, Cancelled).then(device.drain),
    () => shop.order('A3', [shop.cap, 1]).then(device.drain),
    () => emptyMirror(device.db),
    () => device.drain(),
  ];
  const inOrder = (orders) => orders.toSorted((a, b) => a.id - b.id);
  const counts = [(await readWatched(device.db)).length];
  for (const step of steps) {
    await step();
    const watched = await readWatched(device.db);
    expect(inOrder(watched)).toEqual(inOrder(await readOrdersIn(device.db, [Ready, Packed])));
    counts.push(watched.length);
  }
  expect(counts).toEqual([2, 2, 2, 2, 1, 0, 1, 0, 1]);
});

async function channelOrder(server, seller, products, items) {
  const storefront = await server.storefront(products);
  await seller.connect(storefront);
  const sold = sell(storefront, products[0], 1, { items });
  const order = await eventually(async () =>
    (await seller.orders()).find((o) => o.number === sold.number),
  );
  async function change(changes) {
    const { version } = await seller.order(order);
    storefront.shop.change(sold.id, changes);
    await eventually(async () => (await seller.order(order)).version > version);
  }
  return { order, sold, change };
}

test('what the buyer drops from an open order must come out of the box before it closes', async ({
  seller,
  server,
  shop,
}) => {
  const { order, sold, change } = await channelOrder(
    server,
    seller,
    [shop.mug, shop.cap],
    [
      { listingId: 'MUG', quantity: 1 },
      { listingId: 'CAP', quantity: 1 },
    ],
  );
  const bench = await packingStation(seller);
  await bench.scan(order, 'CAP');
  await change({ lines: sold.lines.slice(0, 1) });

  expect(await bench.sync()).toBe('changed');
  expect(await bench.scan('MUG')).toEqual(['right']);
  expect(bench.counts()).toEqual(['MUG 1/1', 'CAP 1/0']);
  await bench.station.recount(`product:${shop.cap.id}`, (count) => count - 1);
  expect(await bench.sync()).toBe('done');
  expect((await seller.order(order)).status).toBe(Packed);
});

test('S8: an order that the buyer asked to cancel stays in Check, though it was packed offline', async ({
  seller,
  server,
  shop,
}) => {
  const items = [{ listingId: 'MUG', quantity: 1 }];
  const { order, change } = await channelOrder(server, seller, [shop.mug], items);
  const bench = await packingStation(seller);
  await change({ cancel_requested: true });

  expect(await bench.scan(order, 'MUG')).toEqual(['opened', 'done']);
  expect(await bench.sync()).toBe('stop');
  expect(await bench.device.db.rejections.toArray()).toMatchObject([{ code: 'status_changed' }]);
  expect(await seller.order(order)).toMatchObject({ status: Check, hold: 'cancel_requested' });
});

test('a number that two channels use asks which order is meant', async ({
  seller,
  server,
  shop,
}) => {
  const items = [{ listingId: 'MUG', quantity: 1 }];
  const { order } = await channelOrder(server, seller, [shop.mug], items);
  const twin = await shop.order(order.number, [shop.cap, 1]);
  const bench = await packingStation(seller);

  expect(await bench.scan(order.number, twin, 'CAP', order.number)).toEqual([
    'choose',
    'opened',
    'done',
    'opened',
  ]);
  expect(bench.counts()).toEqual(['MUG 0/1']);
});

test("someone who may not see products packs by the order's own SKUs", async ({
  seller,
  server,
  shop,
}) => {
  const order = await shop.order('A1', [shop.mug, 1]);
  const bench = await packingStation(await server.colleague(seller, ['OrderView']));
  expect(await bench.scan(order, 'MUG')).toEqual(['opened', 'done']);
});

test('the station starts clear once the box that it closed last has shipped', async ({
  seller,
  shop,
}) => {
  const first = await shop.order('A1', [shop.mug, 1]);
  const second = await shop.order('A2', [shop.mug, 2]);
  const bench = await packingStation(seller);
  async function shipAndComeBack(order) {
    await bench.device.drain();
    await seller.mark(order, Shipped);
    await bench.device.drain();
    await bench.reload();
    return bench.said();
  }

  await bench.scan(first, 'MUG');
  expect(await shipAndComeBack(first)).toBe('idle');
  expect(await bench.device.db.boxes.count()).toBe(0);
  await bench.scan(second, 'MUG');
  expect(await shipAndComeBack(second)).toBe('stop');
});

test('a box packed offline is refused if part of its order has shipped meanwhile', async ({
  seller,
  shop,
}) => {
  const order = await shop.order('A1', [shop.mug, 3]);
  const bench = await packingStation(seller);
  await seller.post(`/api/orders/${order.id}/shipments`, {
    lines: [{ line_id: order.lines[0].id, quantity: 1 }],
  });
  await bench.scan(order, 'MUG', 'MUG', 'MUG');

  expect(await bench.sync()).toBe('changed');
  expect(bench.counts()).toEqual(['MUG 0/2']);
  expect(await bench.device.db.rejections.toArray()).toMatchObject([{ code: 'order_changed' }]);
  expect(await historyOf(seller, order)).toEqual([Ready]);
});

test('after a part shipment the next box starts empty', async ({ seller, shop }) => {
  const order = await shop.order('A1', [shop.mug, 4]);
  const bench = await packingStation(seller);
  await bench.scan(order, 'MUG', 'MUG');
  await seller.post(`/api/orders/${order.id}/shipments`, {
    lines: [{ line_id: order.lines[0].id, quantity: 2 }],
  });
  await bench.sync();
  expect(bench.counts()).toEqual(['MUG 0/2']);
});
