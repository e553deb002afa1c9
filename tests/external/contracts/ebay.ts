import { openApiContract } from '../openapi-contract.ts';

const APIS = ['sell_fulfillment', 'sell_inventory', 'commerce_identity'];

export const check = openApiContract(
  APIS.map((name) => `ebay/${name}_v1_oas3.json`),
  // There is no description of the Trading API or the token call.
  ({ pathname }) => ['/ws/api.dll', '/identity/v1/oauth2/token'].includes(pathname),
);
