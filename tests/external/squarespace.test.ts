import { expect, test } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { squarespace } from '../../src/server/connectors/squarespace/connector.ts';
import { readDescription } from './openapi-contract.ts';

const sample = (name) => readDescription(`squarespace/samples/${name}.json`);

/** A client whose every call is answered with this. */
function clientAnswered(body) {
  const fetch = () => Promise.resolve(Response.json(body));
  return squarespace.connect(
    { apiKey: 'key' },
    { fetch, clock: () => new Date(), pace: () => Promise.resolve() },
  );
}

test("a live site's products are read, and agree with its inventory", async () => {
  const { items, unreadable } = await clientAnswered(sample('products')).listListings();
  expect([items.length, unreadable]).toEqual([sample('inventory').inventory.length, []]);
  expect(items[0]).toMatchObject({
    price: 20_000,
    quantity: 10,
    variation: { options: { Size: 'Small' } },
  });

  const updates = items.map((each) => ({ ...each, price: undefined, lastQuantity: -1 }));
  expect(await clientAnswered(sample('inventory')).pushListings(updates)).toEqual([]);
});

test('its orders are read, and name its listings', async () => {
  const since = '2026-01-01T00:00:00.000Z';
  const [{ locator }] = (await clientAnswered(sample('products')).listListings()).items;
  expect(await clientAnswered(sample('orders-populated')).listOrders(since)).toMatchObject({
    items: [
      {
        number: '1',
        status: OrderStatus.Ready,
        address: undefined,
        lines: [{ locator, price: 20_000 }],
      },
    ],
    unreadable: [],
  });
  for (const result of [sample('orders').result, null])
    expect((await clientAnswered({ ...sample('orders'), result }).listOrders(since)).items).toEqual(
      [],
    );
});
