import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { bigcommerce } from '../../src/server/connectors/bigcommerce/connector.ts';
import { readDescription, resolved } from './openapi-contract.ts';
import { referenceFile } from './reference.ts';

const description = readDescription('bigcommerce/orders.v2.oas2.yml');

function samplesOf(path) {
  const { content } = resolved(description, description.paths[path].get.responses[200]);
  return Object.values(content['application/json'].examples).map(({ value }) => value);
}

/** A client whose every read of orders is answered with the vendor's sample. */
function sampleClient(onWrite = () => undefined) {
  const fetch = async (address, { method, body }) => {
    const { pathname, searchParams } = new URL(address);
    if (method !== 'GET') onWrite(JSON.parse(body));
    if (pathname.endsWith('/hooks'))
      return Response.json({ data: [], meta: { pagination: { total_pages: 0 } } });
    if (Number(searchParams.get('page')) > 1) return new Response(null, { status: 204 });
    return Response.json(samplesOf(pathname.split('/v2')[1].replace(/\d+/, '{order_id}'))[0]);
  };
  const tools = { fetch, clock: () => new Date('2018-12-06'), pace: async () => undefined };
  return bigcommerce.connect({ storeHash: 'sample', accessToken: 'token' }, tools);
}

test("BigCommerce's sample orders are read, with their lines and addresses", async () => {
  const { items, unreadable } = await sampleClient().listOrders('2018-01-01T00:00:00.000Z');
  expect([items.length, unreadable]).toEqual([samplesOf('/orders')[0].length, []]);
  expect(items[0]).toMatchObject({
    externalId: '100',
    updatedAt: '2018-12-05T20:16:55.000Z',
    currency: 'USD',
  });
  expect(items[0].lines).toHaveLength(samplesOf('/orders/{order_id}/products')[0].length);
  expect(items[0].address.address).toBe(
    samplesOf('/orders/{order_id}/shipping_addresses')[0][0].street_1,
  );
});

test.for(['created', 'updated', 'statusUpdated'])(
  'its sample delivery of %s leads to an order',
  async (event) => {
    let headers;
    const { webhooks } = sampleClient((hook) => void (headers = hook.headers));
    await webhooks.subscribe('https://packhouse.example/hook');
    const body = readFileSync(
      referenceFile(`contracts/bigcommerce/webhooks/store_order_${event}.json`),
    );
    expect(await webhooks.receive({ headers, body })).toMatchObject([
      { status: OrderStatus.Waiting },
    ]);
  },
);
