import { expect, test } from 'vitest';
import { SearchCache } from './search-cache.ts';
import { parseOrderFilter, queryOf } from './search-params.ts';

test('an answer is reused for under 300 seconds from its first page, for its own query alone', () => {
  const cache = new SearchCache();
  const found = { orders: [], total: 0, nextCursor: null, sinceMs: 1000 };
  cache.set('status=1', found);

  expect(cache.get('status=3', 1000)).toBeUndefined();
  expect(cache.get('status=1', 300_999)).toBe(found);
  expect(cache.get('status=1', 301_000)).toBeUndefined();
});

test('one filter is one query, whatever else the address holds', () => {
  const tidy = parseOrderFilter({ status: [1, 3], sku: '17' });
  const messy = parseOrderFilter({
    sku: 17,
    status: [3, 7, 1],
    channel: 'x',
    dateEnd: '2026-13-01',
    q: ' ',
  });
  expect([queryOf(tidy), queryOf(messy)]).toEqual(Array(2).fill('sku=17&status=1%7C3'));
});
