import { openApiContract } from '../openapi-contract.ts';

const APIS = [
  'orders_2026-01-01',
  'ordersV0',
  'sellers',
  'reports_2021-06-30',
  'listingsItems_2021-08-01',
  'fbaInventory',
  'definitionsProductTypes_2020-09-01',
];

export const check = openApiContract(
  APIS.map((name) => `amazon/${name}.json`),
  // The token call and downloads have no description.
  ({ host }) => !host.startsWith('sellingpartnerapi'),
);
