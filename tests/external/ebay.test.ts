import { EbaySimulator } from '../../src/simulators/ebay/simulator.ts';
import { connectorTest, describeBehaviour } from '../support/connector-behaviour.ts';
import { describeEbay } from '../support/ebay-behaviour.ts';
import { openApiContract } from './openapi-contract.ts';

const contracts = ['sell_fulfillment', 'sell_inventory', 'commerce_identity'].map((name) =>
  openApiContract(`ebay/${name}_v1_oas3.json`),
);
/** There is no description of the Trading API or the token call to check against. */
const UNDESCRIBED = ['/ws/api.dll', '/identity/v1/oauth2/token'];

const test = connectorTest(EbaySimulator, (exchange) => {
  const { pathname } = exchange.request.url;
  if (UNDESCRIBED.includes(pathname)) return [];
  return (
    contracts.map((check) => check(exchange)).find(Boolean) ?? [`${pathname} is not described`]
  );
});
describeBehaviour(test);
describeEbay(test);
