import { expect, test } from 'vitest';
import { EtsySimulator } from '../../src/simulators/etsy/simulator.ts';
import { connectorTest, describeBehaviour } from '../support/connector-behaviour.ts';
import { openApiContract } from './openapi-contract.ts';

const contract = openApiContract('etsy/3.0.0.json');

describeBehaviour(
  connectorTest(EtsySimulator, (exchange) => {
    const { pathname } = exchange.request.url;
    // Etsy's description leaves out its token call.
    return (
      contract(exchange) ??
      (pathname === '/v3/public/oauth/token' ? [] : [`${pathname} is not described`])
    );
  }),
);

test('the check finds a misspelt parameter, a missing field and a wrong type', () => {
  const url = new URL('https://openapi.etsy.com/v3/application/listings/1/inventory?variations=3');
  const request = {
    method: 'PUT',
    url,
    headers: { 'content-type': 'application/json' },
    body: '{}',
  };
  expect(contract({ request, response: { status: 200, body: '{"products":7}' } })).toEqual([
    expect.stringContaining('variations'),
    expect.stringContaining('products'),
    expect.stringContaining('must be array'),
  ]);
});
