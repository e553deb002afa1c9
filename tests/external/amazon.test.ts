import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readOrders } from '../../src/server/connectors/amazon/orders.ts';
import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { describeAmazon } from '../support/amazon-behaviour.ts';
import { connectorTest, describeBehaviour } from '../support/connector-behaviour.ts';
import { openApiContract } from './openapi-contract.ts';
import { referenceFile } from './reference.ts';

const FILES = [
  'orders_2026-01-01',
  'ordersV0',
  'sellers',
  'reports_2021-06-30',
  'listingsItems_2021-08-01',
  'fbaInventory',
];
const contracts = FILES.map((name) => openApiContract(`amazon/${name}.json`));

const checked = connectorTest(AmazonSimulator, (exchange) => {
  const { host, pathname } = exchange.request.url;
  // The token call and the report's download have no description.
  if (!host.startsWith('sellingpartnerapi')) return [];
  return (
    contracts.map((check) => check(exchange)).find(Boolean) ?? [`${pathname} is not described`]
  );
});
describeBehaviour(checked);
describeAmazon(checked);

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
