import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { startServer } from '../../src/server/start.ts';
import { test } from '../support/api-test.ts';
import { logoForm } from '../support/images.ts';
import { POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

const { Ready, Packed, Shipped, Cancelled } = OrderStatus;

async function threeOrders(seller) {
  const mug = await seller.addProduct('MUG', 10);
  const orders = [];
  for (const external_id of ['A1', 'A2', 'A3'])
    orders.push(await seller.addOrder(mug, 1, { external_id, shippingAddress: { name: 'Ada' } }));
  return { mug, orders };
}

const slips = (orders, more = '') =>
  `/api/packing-slips?orders=${orders.map(({ id }) => id).join()}${more}`;
const statuses = ({ orders }) => orders.map(({ status }) => status);

describe('packing slips', () => {
  test('come in the order asked for, with the metrics, and change nothing', async ({ seller }) => {
    const { orders } = await threeOrders(seller);
    for (const more of ['', '&markAs=', '&markAs=0']) {
      const { body } = await seller.send('GET', slips(orders.toReversed(), more), undefined, {
        'x-csrf-token': '',
      });
      expect(body).toMatchObject({ success: true, metrics: { ready: { count: 3 } } });
      expect(body.orders.map(({ number }) => number)).toEqual(['A3', 'A2', 'A1']);
      expect(statuses(body)).toEqual([Ready, Ready, Ready]);
    }
  });

  test('markAs moves the orders and their stock, once', async ({ seller }) => {
    const { mug, orders } = await threeOrders(seller);
    await seller.get(slips(orders, '&markAs=3'));
    const again = await seller.get(slips(orders, '&markAs=3'));
    expect(statuses(again)).toEqual([Shipped, Shipped, Shipped]);
    expect(again.metrics.ready.count).toBe(0);
    expect(await seller.stock(mug)).toEqual({ quantity: 7, on_hand: 7, reserved: 0 });
  });

  test('a link cannot mark orders, but an access token can', async ({ seller, server }) => {
    const { orders } = await threeOrders(seller);
    for (const method of ['GET', 'HEAD'])
      expect((await seller.fetch(slips(orders, '&markAs=2'), { method })).status).toBe(419);
    expect(statuses(await seller.get(slips(orders)))).toEqual([Ready, Ready, Ready]);

    const { tokenStr } = await seller.post('/api/access-tokens', { name: 'Printer' });
    const { body } = await new Seller(server.url).send(
      'GET',
      slips(orders, '&markAs=2'),
      undefined,
      {
        authorization: `Bearer ${tokenStr}`,
      },
    );
    expect(statuses(body)).toEqual([Packed, Packed, Packed]);
  });

  test('printing again never takes a shipped order back, and each refusal is named', async ({
    seller,
  }) => {
    const { orders } = await threeOrders(seller);
    await seller.mark(orders[0], Shipped);
    await seller.mark(orders[1], Cancelled);
    const answer = await seller.get(slips(orders, '&markAs=2'));
    expect(statuses(answer)).toEqual([Shipped, Cancelled, Packed]);
    expect(answer).toMatchObject({
      success: false,
      message:
        'Order A1: It is Shipped, so it was not marked Packed. Order A2: It is Cancelled, so it was not marked Packed.',
    });
  });

  test("bad input and another account's order refuse the whole call", async ({
    seller,
    server,
  }) => {
    const { orders } = await threeOrders(seller);
    const [theirs] = (await threeOrders(await server.seller())).orders;
    const refusals = [
      [slips([...orders, theirs], '&markAs=2'), 404, `no order with the id ${theirs.id}`],
      [slips(orders, '&markAs=7'), 422, 'Give a status such as 2'],
      [slips(orders, '&markAs=packed'), 422, 'Give a status such as 2'],
      ['/api/packing-slips?orders=1,x&markAs=2', 422, 'Give order ids joined by commas'],
    ];
    for (const [path, status, cause] of refusals) {
      const answer = await seller.send('GET', path);
      expect([answer.status, JSON.stringify(answer.body)]).toEqual([
        status,
        expect.stringContaining(cause),
      ]);
    }
    expect(statuses(await seller.get(slips(orders)))).toEqual([Ready, Ready, Ready]);
  });

  test('hold no address or amount for someone who may not see them', async ({ seller, server }) => {
    const { orders } = await threeOrders(seller);
    const packer = await server.colleague(seller, ['OrderView']);
    expect(JSON.stringify(await packer.get(slips(orders)))).not.toMatch(/Ada|[13]0\.00/);
    expect(statuses(await packer.get(slips(orders, '&markAs=50')))).toEqual([Ready, Ready, Ready]);
  });

  test("a channel's own logo outlasts other changes, until it is replaced", async ({
    seller,
    server,
  }) => {
    const channel = await seller.connect(await server.storefront());
    const upload = (content) =>
      seller.send('POST', `/api/channels/${channel.id}/logo`, logoForm(content));
    const statusOf = async (id) => (await seller.fetch(`/api/logos/${id}`)).status;
    await upload();
    const { ownLogo } = await seller.channel(channel);
    const { configs } = await seller.post('/api/configurations/batch', logoForm());
    await seller.put(`/api/channels/${channel.id}`, { packingFooter: 'Danke' });
    expect((await upload(Buffer.from('<svg/>'))).body.errors).toHaveProperty('packing_logo');
    expect(await seller.channel(channel)).toMatchObject({ packingLogo: 2, ownLogo });
    expect(await statusOf(ownLogo)).toBe(200);

    await upload();
    expect([await statusOf(ownLogo), await statusOf(configs.packing_logo)]).toEqual([404, 200]);
  });

  test("a channel's slip options are saved one by one, and reach a packer's device", async ({
    seller,
    server,
  }) => {
    const { id } = await seller.connect(await server.storefront(), { orderTitle: 'Delivery note' });
    await seller.put(`/api/channels/${id}`, { packingLogo: 0, packingFooter: 'Danke' });
    await seller.put(`/api/channels/${id}`, { storeAddress: 'Kiosk\n1 Quay', buffer: 2 });
    const refused = await seller.send('PUT', `/api/channels/${id}`, { packingLogo: 5 });
    expect(refused.body.errors).toEqual({
      packingLogo: ["Give 0 for no logo, 1 for the account's, or 2 for the channel's own."],
    });

    const { channels } = await (await server.colleague(seller, ['OrderView'])).pull();
    expect(channels.find((channel) => channel.id === id)).toMatchObject({
      orderTitle: 'Delivery note',
      packingLogo: 0,
      storeAddress: 'Kiosk\n1 Quay',
      packingCustomInfo: '',
      packingFooter: 'Danke',
    });
  });
});

describe('who else has an order open', () => {
  function stationOf(client) {
    const station = randomUUID();
    return async ({ id }, open = true) =>
      (await client.put('/api/packing-stations', { station, orderId: id, open })).others;
  }

  test.runIf(POSTGRES_URL)(
    'is known across two servers on one database',
    async ({ seller, server }) => {
      const { orders } = await threeOrders(seller);
      const { credentials } = await server.colleague(seller, ['OrderView'], {
        first_name: 'Imani',
        last_name: 'Hale',
      });
      const second = await startServer({
        ...server.place,
        host: '127.0.0.1',
        port: 0,
        logTo: { write: (line) => server.logs.push(JSON.parse(line)) },
      });
      try {
        const here = stationOf(seller);
        const there = stationOf(await new Seller(second.url).logIn(credentials));
        expect(await there(orders[0])).toEqual([]);
        expect(await here(orders[0])).toEqual([{ name: 'Imani Hale', sameUser: false }]);
        expect(await there(orders[1])).toEqual([]);
        expect(await here(orders[0])).toEqual([]);
      } finally {
        await second.stop();
      }
    },
  );

  test('ends when a station leaves or falls silent, and makes no device pull', async ({
    seller,
    server,
  }) => {
    const { orders } = await threeOrders(seller);
    const [first, second] = [stationOf(seller), stationOf(seller)];
    const { version } = await seller.pull();

    await first(orders[0]);
    expect(await second(orders[0])).toMatchObject([{ sameUser: true }]);
    await first(orders[1], false);
    expect(await second(orders[0])).toHaveLength(1);
    await first(orders[0], false);
    expect(await second(orders[0])).toEqual([]);

    await first(orders[0]);
    server.clockOffsetMs = 21_000;
    expect(await second(orders[0])).toEqual([]);
    expect((await seller.pull()).version).toBe(version);
  });
});
