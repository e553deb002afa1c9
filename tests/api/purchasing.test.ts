import { expect } from 'vitest';
import { readPurchaseOrders } from '../../src/offline/purchasing.ts';
import { shown, test } from '../support/api-test.ts';
import { eventually } from '../support/eventually.ts';
import { nodeDevice } from '../support/node-device.ts';

async function addVendor(seller, more = {}) {
  return (await seller.post('/api/vendors', { name: 'Tarn Goods', ...more })).vendor;
}

/** An order of one line, which holds `perUnit` of the product in each unit. */
async function order(seller, product, quantity, perUnit = 1) {
  const products = [{ product_id: product.id, quantity: perUnit }];
  const { purchaseOrder } = await seller.post('/api/purchase-orders', {
    vendor_id: (await addVendor(seller)).id,
    lines: [{ name: 'Mugs', quantity, unit_cost: '4.125', products }],
  });
  return purchaseOrder;
}

function receipt({ id, lines }, quantity, receivedBefore = 0, more = {}) {
  return {
    purchaseOrderId: id,
    lines: [{ lineId: lines[0].id, quantity, receivedBefore }],
    ...more,
  };
}

const receive = (seller, ...args) => seller.command('purchaseOrder.receive', receipt(...args));
const reload = async (seller, { id }) =>
  (await seller.get(`/api/purchase-orders/${id}`)).purchaseOrder;

test('3 cases of 12 are 36 incoming, and each case received moves 12 into stock and its packs', async ({
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG');
  const pair = await seller.addPack('PAIR', [[mug, 2]]);
  const storefront = await server.storefront([pair]);
  await seller.connect(storefront);
  const po = await order(seller, mug, 3, 12);
  expect(await seller.product(mug)).toMatchObject({ incoming: 36, on_hand: 0 });
  expect(po.lines[0].products[0].applied_at).toBeNull();

  const { purchaseOrder } = await seller.post(`/api/purchase-orders/${po.id}/receive`, {
    lines: receipt(po, 1).lines,
  });

  expect(purchaseOrder.lines[0]).toMatchObject({
    received: 1,
    products: [{ applied_at: expect.any(String) }],
  });
  expect(await seller.product(mug)).toMatchObject({ incoming: 24, on_hand: 12 });
  expect(await seller.ledger(mug)).toMatchObject([
    { kind: 'receipt', on_hand_delta: 12, purchase_order_id: po.id, reason: 'Received on PO-1001' },
  ]);
  await eventually(() => shown(storefront, pair).quantity === 6);
});

test('S5: an order received in full on two devices raises stock once, and the second is told why', async ({
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const po = await order(seller, mug, 10);
  const devices = [nodeDevice(seller), nodeDevice(seller)];
  for (const device of devices) {
    await device.drain();
    await device.queue('purchaseOrder.receive', receipt(po, 10));
    expect((await readPurchaseOrders(device.db))[0].lines[0].received).toBe(10);
  }

  for (const device of devices) await device.drain();

  expect(await seller.product(mug)).toMatchObject({ on_hand: 10, incoming: 0 });
  expect(await devices[0].db.rejections.count()).toBe(0);
  expect(await devices[1].db.rejections.toArray()).toMatchObject([
    { message: 'Mugs now stands at 10 of 10 received, not 0.' },
  ]);
  expect((await readPurchaseOrders(devices[1].db))[0].lines[0].received).toBe(10);
});

test('more than was ordered needs a confirmation, and a mistake can be taken back', async ({
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const po = await order(seller, mug, 10);

  expect(await receive(seller, po, 12)).toMatchObject({
    outcome: 'rejected',
    message: expect.stringContaining('10 were ordered'),
  });
  expect(await receive(seller, po, 12, 0, { allowExcess: true })).toMatchObject({
    outcome: 'applied',
  });
  expect(await seller.product(mug)).toMatchObject({ on_hand: 12, incoming: 0 });

  expect(await receive(seller, po, -13, 12)).toMatchObject({ outcome: 'rejected' });
  await receive(seller, po, -5, 12);
  expect(await seller.product(mug)).toMatchObject({ on_hand: 7, incoming: 3 });
});

test('a receipt made offline before a count is not added on top of that count', async ({
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG');
  const po = await order(seller, mug, 10);
  const at = server.clock().toISOString();
  server.clockOffsetMs = 60_000;
  await seller.command('stock.count', {
    productId: mug.id,
    count: 10,
    countedAt: server.clock().toISOString(),
  });

  await seller.command('purchaseOrder.receive', receipt(po, 10), { at });

  expect(await seller.product(mug)).toMatchObject({ on_hand: 10, incoming: 0 });
});

test('completing clears what was still incoming, moves no stock, and ends receiving', async ({
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const po = await order(seller, mug, 10);
  await order(seller, mug, 3);
  await receive(seller, po, 4);

  const { purchaseOrder } = await seller.post(`/api/purchase-orders/${po.id}/complete`);

  expect(purchaseOrder.completed_on).toMatch(/^\d{4}-\d\d-\d\d$/);
  expect(await seller.product(mug)).toMatchObject({ on_hand: 4, incoming: 3 });
  expect(await receive(seller, po, 1, 4)).toMatchObject({
    message: 'PO-1001 has been completed. Reopen it to receive 1 × Mugs.',
  });
  expect(
    (await seller.send('PUT', `/api/purchase-orders-lines/${po.lines[0].id}`, { quantity: 20 }))
      .status,
  ).toBe(409);
});

test('incoming follows every change to lines and their products', async ({ seller }) => {
  const [mug, cap] = [await seller.addProduct('MUG'), await seller.addProduct('CAP')];
  const incoming = async () => [
    (await seller.product(mug)).incoming,
    (await seller.product(cap)).incoming,
  ];
  const po = await order(seller, mug, 1);
  const { line } = await seller.post(`/api/purchase-orders/${po.id}/lines`, {
    name: 'Mixed box',
    quantity: 2,
  });
  const products = `/api/purchase-order-lines/${line.id}/products`;

  await seller.post(products, { products: [{ product_id: mug.id, quantity: 3 }] });
  await seller.post(products, { products: [{ product_id: cap.id, quantity: 5 }] });
  expect(await incoming()).toEqual([7, 10]);
  await seller.put(`${products}/${cap.id}`, { quantity: 1 });
  await seller.put(`/api/purchase-orders-lines/${line.id}`, { quantity: 4 });
  expect(await incoming()).toEqual([13, 4]);
  await seller.ok('DELETE', `${products}/${mug.id}`);
  expect(await incoming()).toEqual([1, 4]);
  await seller.ok('DELETE', `/api/purchase-orders-lines/${line.id}`);
  expect(await incoming()).toEqual([1, 0]);
  await seller.ok('DELETE', `/api/purchase-orders/${po.id}`);
  expect(await incoming()).toEqual([0, 0]);
});

test('what the ledger or an order refers to cannot be deleted or changed under it', async ({
  seller,
}) => {
  const [mug, cap] = [await seller.addProduct('MUG'), await seller.addProduct('CAP')];
  const po = await order(seller, mug, 10);
  await order(seller, cap, 1);
  await receive(seller, po, 1);

  for (const path of [
    `purchase-orders/${po.id}`,
    `purchase-orders-lines/${po.lines[0].id}`,
    `purchase-order-lines/${po.lines[0].id}/products/${mug.id}`,
    `vendors/${po.vendor_id}`,
    `products/${cap.id}`,
  ]) {
    expect((await seller.send('DELETE', `/api/${path}`)).body.code, path).toBe('in_use');
  }
  await expect(
    seller.post(`/api/product-components/${cap.id}`, {
      components: [{ product_id: mug.id, quantity: 1 }],
    }),
  ).rejects.toThrow('CAP is on order');
  await expect(order(seller, await seller.addPack('PAIR', [[mug, 2]]), 1)).rejects.toThrow(
    'PAIR is a pack',
  );
});

test("an order is expected after the vendor's lead time, and its number is its own", async ({
  seller,
}) => {
  const vendor = await addVendor(seller, { lead_time: 14 });
  const body = { vendor_id: vendor.id, ordered_on: '2026-02-20', po_number: 'PO-1002' };
  const { purchaseOrder } = await seller.post('/api/purchase-orders', body);

  expect(purchaseOrder.expected_on).toBe('2026-03-06');
  expect((await seller.send('POST', '/api/purchase-orders', body)).body.errors).toHaveProperty(
    'po_number',
  );
  expect(
    (await seller.post('/api/purchase-orders', { vendor_id: vendor.id })).purchaseOrder.po_number,
  ).toBe('PO-1003');
  for (const expected_on of ['2026-02-19', '2026-02-30']) {
    const { body } = await seller.send('PUT', `/api/purchase-orders/${purchaseOrder.id}`, {
      expected_on,
    });
    expect(body.errors).toHaveProperty('expected_on');
  }
});

test("devices hear of a vendor's new name, and of its deletion from their products", async ({
  seller,
}) => {
  const spare = await addVendor(seller, { name: 'Spare' });
  const mug = await seller.addProduct('MUG', 0, {
    vendor_id: spare.id,
    vendor_code: 'M1',
    pieceCost: '3.255',
  });
  const po = await order(seller, mug, 1);
  expect((await seller.get(`/api/vendors/${spare.id}/products`)).products.data).toMatchObject([
    { sku: 'MUG', vendor_code: 'M1' },
  ]);
  const { cursor } = await seller.pull();

  await seller.put(`/api/vendors/${po.vendor_id}`, { name: 'Tarn & Co' });
  await seller.ok('DELETE', `/api/vendors/${spare.id}`);

  const page = await seller.pull(cursor);
  expect(page).toMatchObject({
    purchaseOrders: [{ vendor_name: 'Tarn & Co' }],
    products: [{ pieceCost: '3.255' }],
    deletions: [{ table: 'vendors', id: spare.id }],
  });
  expect(page.products[0]).not.toHaveProperty('vendor_id');
});

test('a receiver books deliveries without seeing costs or vendors, and nobody else can', async ({
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG', 0, { pieceCost: '4.125', vendor_code: 'SECRET' });
  const po = await order(seller, mug, 10);
  const receiver = await server.colleague(seller, ['ProductView', 'PurchaseView', 'QuantityEdit']);
  const viewer = await server.colleague(seller, ['PurchaseView']);
  const stranger = await server.seller();

  const mirror = await receiver.pull();
  expect(mirror).toMatchObject({ vendors: [], purchaseOrders: [{ id: po.id }] });
  expect(
    JSON.stringify([mirror.products, mirror.purchaseOrders, await reload(receiver, po)]),
  ).not.toMatch(/"4\.125"|SECRET/);
  expect(await receive(viewer, po, 1)).toMatchObject({ code: 'forbidden' });
  expect(await receive(stranger, po, 1)).toMatchObject({ code: 'not_found' });
  await expect(order(stranger, mug, 1)).rejects.toThrow('That product does not exist');
  await expect(stranger.addProduct('X', 0, { vendor_id: po.vendor_id })).rejects.toThrow(
    'That vendor does not exist',
  );
  expect(await receive(receiver, po, 1)).toMatchObject({ outcome: 'applied' });
});

test('a receipt that was counted before its line became a case is refused', async ({ seller }) => {
  const mug = await seller.addProduct('MUG');
  const { purchaseOrderId, lines } = receipt(await order(seller, mug, 10, 12), 4);
  const args = { purchaseOrderId, lines: [{ ...lines[0], stockPerUnit: 1 }] };
  expect((await seller.command('purchaseOrder.receive', args)).message).toBe(
    'A unit of Mugs now brings 12, not 1.',
  );
  expect(await seller.quantity(mug)).toBe(0);
});

test('a reopened order expects the rest again, and a wrong receipt can be taken back', async ({
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const po = await order(seller, mug, 3, 12);
  await receive(seller, po, 2);
  await seller.post(`/api/purchase-orders/${po.id}/complete`);

  const { purchaseOrder } = await seller.post(`/api/purchase-orders/${po.id}/reopen`);

  expect(purchaseOrder.completed_on).toBeNull();
  expect(await seller.product(mug)).toMatchObject({ on_hand: 24, incoming: 12 });
  await receive(seller, po, -1, 2);
  expect(await seller.product(mug)).toMatchObject({ on_hand: 12, incoming: 24 });
});

test('an order is not reopened for what has become a pack', async ({ seller }) => {
  const [mug, pair] = [await seller.addProduct('MUG'), await seller.addProduct('PAIR')];
  const po = await order(seller, pair, 3);
  await seller.post(`/api/purchase-orders/${po.id}/complete`);
  await seller.post(`/api/product-components/${pair.id}`, {
    components: [{ product_id: mug.id, quantity: 2 }],
  });

  await expect(seller.post(`/api/purchase-orders/${po.id}/reopen`)).rejects.toThrow(
    'PAIR has become a pack',
  );
});
