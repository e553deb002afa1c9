import { openApiContract } from '../openapi-contract.ts';

const APIS = ['sell_fulfillment', 'commerce_identity', 'commerce_taxonomy'];

/** Aspects are typed as text, while the description's own words and examples give lists by name. */
function mend({ components: { schemas } }) {
  const aspects = {
    type: 'object',
    additionalProperties: { type: 'array', items: { type: 'string' } },
  };
  for (const name of ['Product', 'InventoryItemGroup']) schemas[name].properties.aspects = aspects;
}

export const check = openApiContract(
  [
    ...APIS.map((name) => `ebay/${name}_v1_oas3.json`),
    { file: 'ebay/sell_inventory_v1_oas3.json', mend },
  ],
  // There is no description of the Trading API or the token call.
  ({ pathname }) => ['/ws/api.dll', '/identity/v1/oauth2/token'].includes(pathname),
);
