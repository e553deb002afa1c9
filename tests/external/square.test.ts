import { expect, test } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { readItems } from '../../src/server/connectors/square/listings.ts';
import { toOrder } from '../../src/server/connectors/square/order-mapping.ts';
import { order } from '../../src/server/connectors/square/order-record.ts';
import { orderEvent } from '../../src/server/connectors/square/webhooks.ts';
import { readDescription } from './openapi-contract.ts';

const { schemas } = readDescription('square/api.json').components;

test("the orders in Square's own sample answers are read", () => {
  const background = { currency: 'USD', returns: [], skuOf: () => undefined };
  const read = ['CreateOrderResponse', 'RetrieveOrderResponse', 'PayOrderResponse'].map((name) =>
    toOrder(order.parse(schemas[name].example.order), background),
  );
  expect(read.map(({ lines }) => lines.length)).toEqual([2, 2, 2]);
  expect(read.at(-1).status).toBe(OrderStatus.Fulfilled);
});

test('so are its sample items and events', () => {
  const samples = schemas.BatchRetrieveCatalogObjectsResponse.example.objects;
  const { items, unreadable } = readItems(samples);
  expect([items.length, unreadable]).toEqual([samples.length, []]);
  expect(items[0].item_data.variations[0].item_variation_data.price_money).toBe(1500);

  for (const name of ['OrderCreatedEvent', 'OrderUpdatedEvent', 'OrderFulfillmentUpdatedEvent']) {
    const { example } = schemas[name];
    expect(orderEvent.parse(example).data.id).toBe(Object.values(example.data.object)[0].order_id);
  }
});
