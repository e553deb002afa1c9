import { expect, test } from 'vitest';
import { check } from './contracts/meta.ts';

test('the check finds a misspelt parameter, a name that is only read, and a wrong value', () => {
  const request = {
    method: 'POST',
    url: new URL('https://graph.facebook.com/v26.0/1/items_batch'),
    body: JSON.stringify({
      item_type: 'PRODUCT_ITEM',
      upsert: false,
      requests: [{ data: { id: 'MUG', name: 'Mug', availability: 'sold out' } }],
    }),
  };
  expect(check({ request, response: { status: 200, body: '{}' } })).toEqual([
    'items_batch takes no upsert',
    'A batch takes no name',
    'ProductItem.availability cannot be sold out',
  ]);
});
