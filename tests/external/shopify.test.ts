import { expect, test } from 'vitest';
import { problemsWith } from './contracts/shopify.ts';

test('the check finds an unknown field, a missing value and one too many', () => {
  expect(problemsWith({ query: '{ shop { nam } }' })).toEqual([expect.stringContaining('"nam"')]);
  expect(problemsWith({ query: '{ shop { name } }' }, { shop: {} })).toEqual([
    expect.stringContaining('non-nullable'),
  ]);
  expect(
    problemsWith({ query: '{ shop { name } }' }, { shop: { name: 'A', id: '1' } }),
  ).toHaveLength(1);
});
