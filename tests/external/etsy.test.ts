import { expect, test } from 'vitest';
import { check } from './contracts/etsy.ts';

test('the check finds a misspelt parameter, a missing field and a wrong type', () => {
  const url = new URL('https://openapi.etsy.com/v3/application/listings/1/inventory?variations=3');
  const request = {
    method: 'PUT',
    url,
    headers: { 'content-type': 'application/json' },
    body: '{}',
  };
  expect(check({ request, response: { status: 200, body: '{"products":7}' } })).toEqual([
    expect.stringContaining('variations'),
    expect.stringContaining('products'),
    expect.stringContaining('must be array'),
  ]);
});
