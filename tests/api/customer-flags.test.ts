import { expect } from 'vitest';
import { FlagType, matchFlags } from '../../src/domain/orders/flags.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { nodeDevice } from '../support/node-device.ts';
import { MAYA, quietStore, test } from '../support/order-test.ts';

const { Ready, Packed, Shipped, Check } = OrderStatus;
const STRANGER = { name: 'Ben Hale', line1: '5 Mill Street', postal_code: '80302', country: 'US' };
const flag = (seller, order, more = {}) =>
  seller.post('/api/recipients/flags', { order_id: order.id, ...more });

test('a flag finds its buyer on another channel, however that spells them', async ({
  server,
  seller,
  mug,
  shop,
}) => {
  const created = await flag(
    seller,
    await shop.order({ address: MAYA, email: 'maya.chen@gmail.com' }),
  );
  expect(created).toMatchObject({
    message: 'Successfully created the customer match flag.',
    flag: { name: 'Buyer of order #1001', type: FlagType.Warning },
    addHashes: ['name', 'address', 'email', 'phone'].map((type) => ({ type })),
  });

  const other = await quietStore(server, seller, [mug]);
  const matchedBy = async (details) =>
    matchFlags(await other.order(details), [created.flag])[0]?.matchedBy;
  const respelled = {
    name: 'CHEN, Ms. Maya',
    line1: '12 N. Maple Ave #4',
    postal_code: '97205-1234',
    country: 'United States',
    phone: '+1 (503) 555 0142',
  };
  expect(await matchedBy({ address: respelled, email: 'MayaChen+shop@gmail.com' })).toEqual([
    'name',
    'address',
    'email',
    'phone',
  ]);
  expect(await matchedBy({ address: { ...STRANGER, phone: MAYA.phone } })).toEqual(['phone']);
  expect(await matchedBy({ address: STRANGER })).toBeUndefined();
});

test('hashes are keyed by account, so one buyer has none in common between two', async ({
  server,
  seller,
  mug,
}) => {
  const other = await server.seller();
  const buyer = { shippingAddress: { name: 'Maya Chen', address: '12 Maple Avenue' } };
  const orders = [
    await seller.addOrder(mug, 1, buyer),
    await other.addOrder(await other.addProduct('MUG', 1), 1, buyer),
  ];
  expect(new Set(orders.flatMap(({ hashes }) => hashes.map(({ hash }) => hash))).size).toBe(6);
  expect(
    (await other.send('POST', '/api/recipients/flags', { order_id: orders[0].id })).status,
  ).toBe(404);
});

test("Danger holds a buyer's unshipped orders, old and new, once each", async ({
  seller,
  mug,
  shop,
}) => {
  const [shipped, packed] = [
    await shop.order({ address: MAYA, status: 'shipped' }),
    await shop.order({ address: MAYA }),
  ];
  const bystander = await shop.order({ address: STRANGER });
  await seller.mark(packed, Packed);
  await flag(seller, shipped, { type: FlagType.Danger });
  const later = await shop.order({ address: MAYA });
  await seller.addOrder(mug, 1, { shippingAddress: { name: 'Maya Chen' } });

  const held = [Check, 'flagged'];
  expect((await seller.orders()).map(({ status, hold }) => [status, hold])).toEqual([
    [Shipped, null],
    held,
    [Ready, null],
    held,
    held,
  ]);
  await seller.post(`/api/orders/${later.id}/release`);
  await flag(seller, shipped, { type: FlagType.Danger });
  expect((await shop.change(later, { shipping_method: 'Express' })).status).toBe(Ready);

  const redirected = {
    address: '12 N Maple Ave',
    address2: '4',
    city: 'Portland',
    postalCode: '97205',
  };
  expect(
    (await seller.put(`/api/orders/${bystander.id}`, { shippingAddress: redirected })).order.hold,
  ).toBe('flagged');
});

test('Info and Warning hold nothing, until the flag is raised to Danger', async ({
  seller,
  shop,
}) => {
  const order = await shop.order({ address: MAYA });
  const created = await flag(seller, order, { type: FlagType.Info, note: 'Regular' });
  await flag(seller, order, { type: FlagType.Warning });
  expect((await seller.order(order)).status).toBe(Ready);

  expect(
    await flag(seller, order, { flag_id: created.flag.id, type: FlagType.Danger }),
  ).toMatchObject({ addHashes: [], flag: { note: 'Regular' } });
  expect((await seller.order(order)).status).toBe(Check);
});

test('a device follows a flag as it gains and loses searches and is deleted', async ({
  seller,
  shop,
}) => {
  const device = nodeDevice(seller);
  async function mirrored() {
    await device.drain();
    return (await device.db.flags.toArray()).map(({ searches }) =>
      searches.map(({ type }) => type),
    );
  }
  const { id, searches } = (
    await flag(seller, await shop.order({ address: MAYA }), { searches: ['phone'] })
  ).flag;
  const remove = async (path) => (await seller.send('DELETE', `/api/recipients/${id}${path}`)).body;
  expect((await remove(`/searches/${searches[0].id}`)).code).toBe('in_use');

  await flag(seller, await shop.order({ address: STRANGER }), { flag_id: id, searches: ['name'] });
  expect(await mirrored()).toEqual([['phone', 'name']]);
  expect((await remove(`/searches/${searches[0].id}`)).message).toBe(
    'Successfully deleted the search query.',
  );
  expect(await mirrored()).toEqual([['name']]);
  expect((await remove('')).message).toBe('Successfully deleted the order flag.');
  expect(await mirrored()).toEqual([]);
});

test('an order without a buyer cannot be flagged, and leaves no flag behind', async ({
  seller,
  mug,
}) => {
  const { id } = await seller.addOrder(mug);
  const { body } = await seller.send('POST', '/api/recipients/flags', {
    order_id: id,
    searches: ['phone'],
  });
  expect(body.errors).toEqual({ searches: ['The order has no phone to match its buyer by.'] });
  expect((await seller.get('/api/recipients/flags')).flags).toEqual([]);
});
