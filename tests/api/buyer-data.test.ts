import { expect } from 'vitest';
import { ALL_PERMISSIONS } from '../../src/domain/accounts/permissions.ts';
import { FlagType } from '../../src/domain/orders/flags.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { overlayOrder } from '../../src/domain/sync/overlay.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { eraseDueBuyerData as eraseOnDevice } from '../../src/offline/erase-buyer-data.ts';
import { eraseDueBuyerData } from '../../src/server/features/orders/erase-due.ts';
import { nodeDevice } from '../support/node-device.ts';
import { MAYA, test } from '../support/order-test.ts';

const { Ready, Shipped, Cancelled, Check } = OrderStatus;
const BUYER = { address: MAYA, email: 'maya@example.com', gift_message: 'With love, Zephyr' };
const TRACES = /maya|maple|555-?0142|zephyr/i;

const keepFor = (seller, channel, days) =>
  seller.post('/api/configurations/batch', { buyer_data_days: { [channel.id]: days } });

async function tablesWithTraces(server, seller) {
  const found = [];
  for (const { name, columns, schema = 'public' } of await server.db.introspection.getTables()) {
    if (schema !== 'public' || !columns.some((column) => column.name === 'account_id')) continue;
    const rows = await server.db
      .selectFrom(name)
      .selectAll()
      .where('account_id', '=', seller.ids.accountId)
      .execute();
    // Hashes and sealed secrets are random text, which could spell a short name by chance.
    if (/Maya Chen|maya@|maple av|555-?0142|zephyr/i.test(JSON.stringify(rows))) found.push(name);
  }
  return found;
}

test('without PiiView no answer holds the buyer, and no search or change reaches them', async ({
  server,
  seller,
  shop,
}) => {
  const order = await shop.order(BUYER);
  const { flag } = await seller.post('/api/recipients/flags', {
    order_id: order.id,
    name: 'Maya Chen',
    note: 'Fragile',
  });
  const packer = await server.colleague(
    seller,
    ALL_PERMISSIONS.filter((each) => each !== 'PiiView'),
  );

  const pulled = await packer.pull();
  const answers = [
    pulled,
    await packer.get('/api/orders'),
    await packer.order(order),
    await packer.get('/api/recipients/flags'),
    await packer.put(`/api/orders/${order.id}`, { note: 'Seen' }),
  ];
  expect(JSON.stringify(answers)).not.toMatch(TRACES);
  expect(JSON.stringify(await seller.pull())).toMatch(TRACES);
  expect(pulled).toMatchObject({
    orders: [{ hashes: order.hashes, detail: { gift: true, pii: true } }],
    flags: [{ note: 'Fragile' }],
  });

  expect(await packer.orders('q=maya')).toEqual([]);
  const refused = [
    await packer.send('GET', '/api/orders?buyer=maya'),
    await packer.send('PUT', `/api/orders/${order.id}`, {
      shippingAddress: { address: 'A', city: 'B' },
    }),
    await packer.send('POST', '/api/recipients/flags', { order_id: order.id }),
    await packer.send('DELETE', `/api/recipients/${flag.id}`),
    await packer.send('POST', '/api/configurations/batch', { buyer_data_days: {} }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
});

test('erasure leaves no trace in any table, a repeated report brings none back, and flags still work', async ({
  server,
  seller,
  shop,
}) => {
  const order = await shop.order(BUYER);
  const [line] = shop.store.shop.orders.get(order.external_id).lines;
  await shop.change(order, { status: 'shipped', lines: [{ ...line, personalisation: 'Zephyr' }] });
  await keepFor(seller, shop.channel, 14);

  server.clockOffsetMs = 14 * DAY_MS - HOUR_MS;
  await eraseDueBuyerData(server.services);
  expect(await tablesWithTraces(server, seller)).toEqual(
    expect.arrayContaining(['orders', 'order_lines']),
  );

  server.clockOffsetMs = 14 * DAY_MS + HOUR_MS;
  await server.beginNewHour();
  await expect.poll(() => tablesWithTraces(server, seller)).toEqual([]);
  server.clockOffsetMs = HOUR_MS;
  expect(await shop.change(order, { shipping_method: 'Express' })).toMatchObject({
    status: Shipped,
    hashes: order.hashes,
    detail: { shippingMethod: 'Express', pii: false, erased: true },
    events: [{ text: "Erased the buyer's data", author: 'Packhouse' }],
  });
  await seller.post('/api/recipients/flags', { order_id: order.id, type: FlagType.Danger });
  expect(await tablesWithTraces(server, seller)).toEqual([]);
  expect((await shop.order(BUYER)).status).toBe(Check);
});

test('the server and an offline device erase the same orders: closed ones, of the chosen channel', async ({
  server,
  seller,
  mug,
  shop,
}) => {
  const [, cancelled, shipped] = [
    await shop.order(BUYER),
    await shop.order(BUYER),
    await shop.order(BUYER),
  ];
  const manual = await seller.addOrder(mug, 1, { shippingAddress: { name: 'Maya Chen' } });
  await shop.change(cancelled, { status: 'cancelled' });
  await shop.change(shipped, { status: 'shipped' });
  await seller.mark(manual, Cancelled);
  await keepFor(seller, shop.channel, 7);
  const device = nodeDevice(seller);
  await device.drain();
  const withBuyer = (orders) => orders.map((order) => TRACES.test(JSON.stringify(order.detail)));

  await eraseOnDevice(device.db, addMs(manual.created_at, 6 * DAY_MS));
  expect(withBuyer(await device.orders())).toEqual([true, true, true, true]);
  await eraseOnDevice(device.db, addMs(manual.created_at, 8 * DAY_MS));
  server.clockOffsetMs = 8 * DAY_MS;
  await eraseDueBuyerData(server.services);

  const [onDevice, onServer] = [await device.orders(), await seller.orders()];
  expect(withBuyer(onDevice)).toEqual([true, false, false, true]);
  expect(onDevice.map(({ detail }) => detail)).toEqual(onServer.map(({ detail }) => detail));
});

test('an erased order that is reopened waits in Check for an address, unless it is a pick-up', async ({
  server,
  seller,
  mug,
}) => {
  const shippingAddress = { name: 'Maya Chen', address: '12 Maple Avenue', city: 'Portland' };
  const order = await seller.addOrder(mug, 2, { shippingAddress });
  const pickUp = await seller.addOrder(mug, 1, { shippingAddress, pickUp: true });
  for (const each of [order, pickUp]) await seller.mark(each, Shipped);
  await keepFor(seller, { id: order.channel }, 1);
  server.clockOffsetMs = DAY_MS + HOUR_MS;
  await eraseDueBuyerData(server.services);
  server.clockOffsetMs = 0;
  const command = {
    name: 'order.setStatus',
    args: { orderId: order.id, from: Shipped, to: Ready },
  };
  const foretold = overlayOrder(await seller.order(order), [{ command }]);

  for (const each of [order, pickUp]) await seller.mark(each, Ready);

  for (const held of [foretold, await seller.order(order)])
    expect(held).toMatchObject({ status: Check, hold: 'missing_address' });
  expect((await seller.order(pickUp)).status).toBe(Ready);
  expect(await seller.stock(mug)).toMatchObject({ on_hand: 10, reserved: 3 });
  await seller.put(`/api/orders/${order.id}`, { shippingAddress });
  expect((await seller.post(`/api/orders/${order.id}/release`)).order).toMatchObject({
    status: Ready,
    detail: { erased: false },
  });
});
