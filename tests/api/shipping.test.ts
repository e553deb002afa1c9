import { expect } from 'vitest';
import { PERMISSION_TEMPLATES } from '../../src/domain/accounts/permission-templates.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { eraseDueBuyerData } from '../../src/server/features/orders/erase-due.ts';
import { StampsSimulator } from '../../src/simulators/postage/stamps.ts';
import { eventually } from '../support/eventually.ts';
import { MAYA } from '../support/order-test.ts';
import { buysLabel, loseNextAnswer, postageTest } from '../support/postage.ts';
import { connectPostage, HOME, ShippingDesk } from '../support/shipping-desk.ts';

const test = postageTest(StampsSimulator);
const PACKER = PERMISSION_TEMPLATES.find(({ name }) => name === 'Packer').permissions;
const MILITARY = { address: 'Unit 2050 Box 4190', city: 'APO', state: 'AE', postalCode: '09012' };

test('two people who each rate and buy one order get one label between them', async ({
  server,
  seller,
  desk,
}) => {
  const [order, packer] = [await desk.order(), await server.colleague(seller, PACKER)];
  const [mine, theirs] = [await desk.rateId(order), await desk.rateId(order)];
  const answers = await Promise.all([desk.buy(order, mine), desk.buy(order, theirs, {}, packer)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await desk.balance()).toBe('232.40');
});

test("S8: no label is bought for a held, cancelled or changed order, nor at an old or another order's price", async ({
  server,
  seller,
  desk,
  shop,
}) => {
  const refusalAfter = async (order, change) => {
    const rateId = await desk.rateId(order, { ounces: 8 });
    await change(order);
    return (await desk.buy(order, rateId)).body.code;
  };
  const asksToCancel = (order) => shop.change(order, { cancel_requested: true });
  const cancel = (order) => seller.mark(order, OrderStatus.Cancelled);
  const move = ({ id }) =>
    seller.put(`/api/orders/${id}`, { shippingAddress: { ...HOME, address: '9 Elm St' } });

  expect(await refusalAfter(await shop.order({ address: MAYA }), asksToCancel)).toBe(
    'move_not_allowed',
  );
  expect(await refusalAfter(await desk.order(), cancel)).toBe('move_not_allowed');
  expect(await refusalAfter(await desk.order(), move)).toBe('order_changed');
  const setCatchingUp = (catching_up) =>
    server.db
      .updateTable('channels')
      .set({ catching_up })
      .where('id', '=', shop.channel.id)
      .execute();
  expect(await refusalAfter(await desk.order(), () => setCatchingUp(1))).toBe('restored');
  await setCatchingUp(0);
  expect(await refusalAfter(await desk.order(), () => (server.clockOffsetMs += 3 * HOUR_MS))).toBe(
    'rate_expired',
  );
  const [one, other] = [await desk.order(), await desk.order()];
  expect((await desk.buy(one, await desk.rateId(other))).body.code).toBe('rate_expired');
  for (const name of ['enable_shipping', 'enable_stamps']) {
    const switchTo = (on) => seller.post('/api/configurations/batch', { [name]: on });
    expect(await refusalAfter(one, () => switchTo(false))).toBe('no_postage');
    await switchTo(true);
  }
  expect(desk.office.labels).toEqual([]);
});

test('weight comes from products, packs and units, and customs items from their properties', async ({
  server,
  seller,
  desk,
}) => {
  const properties = { 'HS code': '6912.00', 'Country of origin': 'Portugal' };
  const cup = await seller.addProduct('CUP', 9, { weight: 340, weightUnit: 'g', properties });
  const set = await seller.addPack('SET', [
    [cup, 2],
    [desk.product, 1],
  ]);
  const card = await seller.addProduct('CARD', 9);
  const lines = [cup, set, card].map(({ id }) => ({ product_id: id, quantity: 2, price: '7.25' }));
  const order = await desk.order(MILITARY, { lines });

  const path = `/api/shipping/${order.id}/parcel`;
  const { parcel } = await seller.get(path);
  expect(parcel).toMatchObject({ ounces: 200, unweighed: ['Title of CARD'] });
  expect(parcel.customsItems[0]).toMatchObject({
    quantity: 2,
    value: '7.25',
    ounces: 11.99,
    tariffCode: '6912.00',
    origin: 'PT',
  });
  expect((await desk.rate(order)).body.errors.ounces[0]).toContain('Title of CARD has no weight');

  // A packer may not see values, so the server fills them in.
  const packer = await server.colleague(seller, PACKER);
  const items = (await packer.get(path)).parcel.customsItems.slice(0, 1);
  expect(items[0].value).toBeUndefined();
  const customs = { contents: 'gift', nonDelivery: 'return_to_sender', items };
  expect((await desk.rate(order, { ounces: 20, customs })).body.errors.ounces[0]).toContain(
    'weigh more',
  );
  await desk.label(order, { ounces: 30, customs });
  expect(desk.office.labels[0].piece.declared).toEqual(['2 x Title of CUP, 7.25, PT']);
});

test('too little balance says what is missing, and auto-buy keeps to its daily ceiling', async ({
  server,
  seller,
  desk,
}) => {
  const buyOne = async () => {
    const order = await desk.order();
    return (await desk.buy(order, await desk.rateId(order))).body;
  };
  desk.office.balanceCents = 1000;
  expect((await buyOne()).message).toContain('$7.60 is missing');

  const rule = { threshold: '5', amount: '20', dailyCeiling: '45' };
  await seller.put('/api/shipping/auto-buy', { rule });
  const order = await desk.order();
  const rateId = await desk.rateId(order);
  await Promise.all(Array.from({ length: 6 }, () => desk.buy(order, rateId)));
  expect([desk.office.topUpsCents, await desk.balance()]).toEqual([[2000], '12.40']);
  expect((await buyOne()).success).toBe(true);
  expect((await buyOne()).message).toContain('$2.80 is missing');
  server.clockOffsetMs += DAY_MS + HOUR_MS;
  expect((await buyOne()).success).toBe(true);
  expect(desk.office.topUpsCents).toEqual([2000, 2000, 2000]);
});

test('a batch of 100 is bought at its total, printed as one job and shipped, and a bad order fails alone', async ({
  seller,
  desk,
  shop,
  provider,
}) => {
  const fromChannel = await shop.order({ address: MAYA, shipping_method: 'Priority' });
  const orders = [fromChannel];
  while (orders.length < 99) orders.push(await desk.order());
  expect((await desk.rate(await desk.order({ postalCode: '00000' }))).body.code).toBe(
    'bad_address',
  );
  const rateIds = [];
  for (const order of orders) rateIds.push(await desk.rateId(order, { ounces: 64 }));

  const start = (total) => seller.send('POST', '/api/shipping/batches', { rateIds, total });
  expect((await start('1742.40')).body.message).toContain('$1492.40 is missing');
  await desk.addFunds('1500');
  expect((await start('1700')).body.errors.total[0]).toContain('$1742.40');
  await seller.mark(orders[50], OrderStatus.Waiting);
  loseNextAnswer(provider, buysLabel);
  const [{ body }] = await Promise.all([start('1742.40'), start('1742.40')]);
  expect(await seller.finished(body.task)).toMatchObject({
    counts: { bought: 98, failed: 1 },
    problems: [{ row: orders[50].id }],
  });
  expect([desk.office.labels.length, await desk.balance()]).toEqual([98, '25.20']);

  const ids = orders.map(({ id }) => id).join();
  const { labels } = await seller.get(`/api/shipping/labels?orders=${ids}`);
  const { url } = await seller.post('/api/shipping/print-links', {
    labels: labels.map(({ id }) => id),
  });
  expect(await desk.open(url)).toEqual(Array(98).fill('288x432'));
  const { message } = await seller.post('/api/shipping/mark-orders', { orders: ids });
  expect(message).toBe(`Order ${orders[50].number}: It has no label.`);
  await eventually(async () => (await seller.order(fromChannel)).confirmation === 'sent');
  expect(JSON.stringify(shop.store.shop.orders.get(fromChannel.external_id))).toContain(
    labels[0].trackingNumber,
  );
});

test("a label's link expires, opens no other label, and needs PiiView", async ({
  server,
  seller,
  desk,
}) => {
  const order = await desk.order();
  await desk.label(order);
  const [label] = await desk.labels(order);
  expect(await desk.print({ ...label, id: label.id + 1 })).toBe(404);
  const stranger = await server.seller();
  expect(
    (await stranger.send('POST', '/api/shipping/print-links', { labels: [label.id] })).status,
  ).toBe(404);
  const viewer = await server.colleague(seller, ['ShippingView']);
  expect((await viewer.get(`/api/shipping/${order.id}/labels`)).labels[0].token).toBeNull();

  server.clockOffsetMs += 16 * MINUTE_MS;
  expect(await desk.print(label)).toBe(404);
  expect(await desk.print((await desk.labels(order))[0])).toEqual(['288x432']);
  expect(desk.office.labels).toHaveLength(1);
});

test('Billing counts labels less the refunds that have come', async ({ seller, desk }) => {
  const spent = async () => (await seller.get('/api/account/usage')).months[0].postage;
  await desk.addFunds('50');
  await desk.label(await desk.order());
  await desk.cancel((await desk.label(await desk.order())).label);
  expect(await spent()).toBe('35.20');
  await seller.put(`/api/shipping/payments/${(await desk.payments()).at(-1).id}`, {
    happened: true,
  });
  expect(await spent()).toBe('17.60');
});

test("labels and rates are erased with the buyer's data, and the statement stays", async ({
  server,
  seller,
  desk,
  shop,
}) => {
  await seller.post('/api/configurations/batch', { buyer_data_days: { [shop.channel.id]: 1 } });
  const order = await shop.order({ address: MAYA });
  await desk.label(order, { ounces: 8 });
  await desk.rate(order, { ounces: 8 });
  await seller.mark(order, OrderStatus.Shipped);
  server.clockOffsetMs += 2 * DAY_MS;
  await eraseDueBuyerData(server.services);

  const rowsOf = (table) =>
    server.db
      .selectFrom(table)
      .selectAll()
      .where('account_id', '=', seller.ids.accountId)
      .execute();
  expect([await rowsOf('shipping_files'), await rowsOf('shipping_quotes')]).toEqual([[], []]);
  expect(JSON.stringify(await rowsOf('postage_payments'))).not.toMatch(/Maya|Maple/);
  expect(await desk.print((await desk.labels(order))[0])).toBe(404);
  expect(await desk.statement()).toEqual(['label 6.60 done']);
});

test("a test account's labels are samples, whose numbers reach no buyer and no bill", async ({
  server,
}) => {
  const [seller, staging] = [await server.seller(), new StampsSimulator(server.clock, 'staging')];
  await connectPostage(server, seller, await staging.listen());
  const desk = new ShippingDesk(seller, staging, await seller.addProduct('PIN', 1, { weight: 1 }));
  const order = await desk.order();
  expect((await desk.label(order).finally(() => staging.stop())).isSample).toBe(true);
  expect((await seller.order(order)).detail.tracking).toEqual([]);
  expect((await seller.get('/api/account/usage')).months[0].postage).toBe('0.00');

  await seller.send('DELETE', '/api/shipping/account');
  const real = await new StampsSimulator(server.clock).listen();
  await connectPostage(server, seller, real);
  expect((await desk.label(order).finally(() => real.stop())).isSample).toBe(false);
});

test("a cancelled label's number does not come back from the channel, and a cancelled order's label is told of", async ({
  seller,
  desk,
  shop,
}) => {
  const order = await shop.order({ address: MAYA });
  const { label } = await desk.label(order, { ounces: 16 });
  await desk.cancel(label);
  const reported = await shop.change(order, { tracking: [{ number: label.trackingNumber }] });
  expect(reported.detail.tracking).toEqual([]);

  await desk.label(order, { ounces: 16 });
  await shop.change(order, { status: 'cancelled' });
  expect(JSON.stringify(await seller.get('/api/notifications'))).toContain('and has a label');
});
