import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readOrders } from '../../src/server/connectors/amazon/orders.ts';
import { referenceFile } from './reference.ts';

test("every order in Amazon's own sample answers is read", () => {
  const { paths } = JSON.parse(
    readFileSync(referenceFile('contracts/amazon/orders_2026-01-01.json'), 'utf8'),
  );
  const samples = Object.values(paths)
    .flatMap(({ get }) => get.responses[200]['x-amzn-api-sandbox'].static)
    .flatMap(({ response }) => response.orders ?? response.order);
  const { items, unreadable } = readOrders(samples, 'USD');
  expect([samples.length > 3, items.length, unreadable]).toEqual([true, samples.length, []]);
});
