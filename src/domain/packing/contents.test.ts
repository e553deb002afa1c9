import { expect, test } from 'vitest';
import { sortItems } from './contents.ts';

const item = (sku, title, location, parts = []) => ({ sku, title, location, parts });
const LINES = [
  item('N10', 'apron', ''),
  item('N9', 'Zip', 'A10'),
  item('SET', 'Écru set', '', [item('X', 'x', 'B1'), item('Y', 'y', 'A3')]),
  item('M', 'Mug', 'a2'),
];

test.each([
  ['location', 'M SET N9 N10'],
  ['sku', 'M N9 N10 SET'],
  ['title', 'N10 SET M N9'],
  ['line', 'N10 N9 SET M'],
])('sorted by %s: %s', (sort, skus) => {
  expect(sortItems(LINES, sort).map(({ sku }) => sku)).toEqual(skus.split(' '));
});
