import { describe, expect } from 'vitest';
import { queryOf } from '../../src/app/features/orders/search-params.ts';
import { orderMatcher } from '../../src/domain/orders/matcher.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { MAYA, test } from '../support/order-test.ts';

const { Ready, Packed, Shipped, Cancelled, Waiting } = OrderStatus;
const numbersOf = (orders) =>
  orders
    .map(({ number }) => number)
    .sort()
    .join(' ');

describe('searching orders', () => {
  test('each filter finds the same orders on the server as on a device', async ({
    seller,
    mug,
    shop,
  }) => {
    const cap = await seller.addProduct('Cap_0017', 10, { title: 'Wool cap' });
    await shop.order({
      number: 'A',
      address: MAYA,
      email: 'Maya@Example.com',
      created_at: '2026-03-08T04:59:00Z',
      shipping_method: 'UPS Ground',
      ship_by: '2026-03-10T12:00:00Z',
    });
    await shop.order({
      number: 'B',
      address: { ...MAYA, name: 'Élodie Müller', phone: null },
      created_at: '2026-03-08T05:00:00Z',
      status: 'shipped',
      shipped_at: '2026-03-11T12:00:00Z',
      tracking: [{ number: '1Z 999 AA1' }],
    });
    // The clocks went forward on 8 March, so that day ends at 04:00 UTC.
    const manual = await seller.addOrder(cap, 1, {
      external_id: 'C',
      created_at: '2026-03-09T03:59:00Z',
      shippingMethod: "100% free, it's \\' --",
    });
    await seller.addOrder(cap, 1, { external_id: 'D', created_at: '2026-03-09T04:00:00Z' });
    await seller.put(`/api/orders/${manual.id}`, {
      tracking: { number: '9400111' },
      status: Packed,
    });
    const { configs } = await seller.post('/api/configurations/batch', {
      shipping_method_rules: [{ type: 'search', search: 'ground', replace: 'Économie' }],
    });
    const all = await seller.orders();

    for (const [filter, expected] of [
      [{}, 'A B C D'],
      [{ status: [Packed, Shipped] }, 'B C'],
      [{ channel: shop.channel.id }, 'A B'],
      [{ externalId: 'C' }, 'C'],
      [{ externalId: '1001' }, 'A'],
      [{ dateStart: '2026-03-08', dateEnd: '2026-03-08' }, 'B C'],
      [{ dateEnd: '2026-03-07' }, 'A'],
      [{ dateStart: '2026-03-09T04:00:00.000Z' }, 'D'],
      [{ useDate: 'shipped', dateEnd: '2026-03-11' }, 'B'],
      [{ useDate: 'shipBy', dateStart: '2026-03-10' }, 'A'],
      [{ useDate: 'updated', dateEnd: '2026-03-31' }, ''],
      [{ shipping: 'ups gr' }, 'A'],
      [{ shipping: 'éCONO' }, 'A'],
      [{ shipping: 'airmail' }, ''],
      [{ shipping: '%' }, 'C'],
      [{ product: mug.id }, 'A B'],
      [{ sku: 'CAP_00' }, 'C D'],
      [{ sku: 'M_G' }, ''],
      [{ buyer: 'muller ELODIE' }, 'B'],
      [{ buyer: 'maya@example' }, 'A'],
      [{ buyer: '5550142' }, 'A'],
      [{ buyer: '(503) 555-0142' }, 'A'],
      [{ q: 'Chen, Maya' }, 'A'],
      [{ buyer: "'; drop table orders --" }, ''],
      [{ tracking: '1z999 aa' }, 'B'],
      [{ tracking: 'number' }, ''],
      [{ q: 'wool 9400' }, 'C'],
      [{ q: 'chen mug', status: [Ready] }, 'A'],
    ]) {
      const query = queryOf(filter);
      expect.soft(numbersOf(await seller.orders(query)), query).toBe(expected);
      expect.soft(numbersOf(all.filter(orderMatcher(filter, configs))), query).toBe(expected);
    }
    expect(await seller.orders('useDate=false&dateEnd=2020-01-01')).toHaveLength(4);
  });

  test('pages go by date, and skip and repeat nothing when orders share a date or arrive meanwhile', async ({
    seller,
    mug,
  }) => {
    for (const [external_id, day] of [
      ['A', 3],
      ['B', 1],
      ['C', 2],
      ['D', 2],
      ['E', 2],
    ])
      await seller.addOrder(mug, 1, { external_id, created_at: `2026-01-0${day}T00:00:00Z` });

    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const { orders } = await seller.get(`/api/orders?perPage=2${cursor}`);
      seen.push(...orders.data.map(({ number }) => number));
      cursor = orders.next_cursor && `&cursor=${orders.next_cursor}`;
      await seller.addOrder(mug);
    }
    expect(seen).toEqual(['A', 'E', 'D', 'C', 'B']);
  });

  test.for([
    ['dateStart=March', 'dateStart'],
    ['dateStart=2026-02-30', 'dateStart'],
    ['dateStart=2026-03-02&dateEnd=2026-03-01', 'dateEnd'],
    ['useDate=birthday', 'useDate'],
    ['status=1|7', 'status.1'],
    ['cursor=999999', 'cursor'],
    ['q=%00', 'q'],
  ])('%s is refused, naming the field', async ([query, field], { seller }) => {
    const { status, body } = await seller.send('GET', `/api/orders?${query}`);
    expect([status, Object.keys(body.errors)]).toEqual([422, [field]]);
  });
});

test('metrics count open and recent orders, leave out cancelled ones and keep currencies apart', async ({
  server,
  seller,
  mug,
  shop,
}) => {
  const ago = (ms) => ({ created_at: addMs(server.clock().toISOString(), -ms) });
  await seller.mark(await seller.addOrder(mug, 2), Packed);
  await seller.mark(await seller.addOrder(mug, 1, ago(25 * HOUR_MS)), Waiting);
  await seller.mark(await seller.addOrder(mug, 1, ago(31 * DAY_MS)), Shipped);
  await seller.mark(await seller.addOrder(mug, 5), Cancelled);
  await shop.order({ currency: 'EUR' });

  const euros = [{ currency: 'EUR', value: '10.00' }];
  expect((await seller.get('/api/metrics/orders')).metrics).toEqual({
    ready: { count: 2, value: '20.00', other_currencies: euros },
    pending: { count: 1, value: '10.00', other_currencies: [] },
    P1Dx0: { count: 2, value: '20.00', other_currencies: euros },
    P30Dx0: { count: 3, value: '30.00', other_currencies: euros },
  });
  const packer = await server.colleague(seller, ['OrderView', 'ValueView']);
  expect((await packer.get('/api/metrics/orders')).metrics.P30Dx0).toEqual({ count: 3 });
});
