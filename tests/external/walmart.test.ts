import { expect, test } from 'vitest';
import { readItems } from '../../src/server/connectors/walmart/listings.ts';
import { readOrders } from '../../src/server/connectors/walmart/orders.ts';
import { readDescription } from './openapi-contract.ts';

/** The sample answers of every operation whose path matches. */
function samplesIn(name, pattern) {
  const { paths } = readDescription(`walmart/walmart-marketplace-${name}-openapi-original.yml`);
  return Object.entries(paths)
    .filter(([path]) => pattern.test(path))
    .flatMap(([, methods]) => Object.values(methods))
    .map(({ responses }) => responses[200].content['application/json'])
    .flatMap(
      ({ example, examples = {} }) => example ?? Object.values(examples).map(({ value }) => value),
    );
}

const same = (sku) => sku;

test("every order in Walmart's own sample answers is read", () => {
  const samples = samplesIn('orders', /./).flatMap(
    ({ list, order }) => list?.elements.order ?? order,
  );
  const { items, unreadable } = readOrders(samples, false, same);
  expect([samples.length > 10, unreadable, items.length]).toEqual([true, [], samples.length]);
});

test("every item in Walmart's own sample answers is read", () => {
  const samples = samplesIn('items', /^\/v3\/items$/).flatMap(({ ItemResponse }) => ItemResponse);
  const { items, unreadable } = readItems(samples, new Map(), same);
  expect([unreadable, items.length]).toEqual([[], samples.length]);
  expect(items.some(({ variation }) => Object.keys(variation?.options ?? {}).length > 0)).toBe(
    true,
  );
});
