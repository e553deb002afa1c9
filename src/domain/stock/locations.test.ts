import { expect, test } from 'vitest';
import { insideArea } from './locations.ts';

const LOCATIONS = ['A1', 'A1-2', 'a01 3', 'A10-1', 'AB1', 'B1', '*', undefined];

test.each([
  ['A1', ['A1', 'A1-2', 'a01 3']],
  ['a', ['A1', 'A1-2', 'a01 3', 'A10-1']],
  ['A1-2', ['A1-2']],
  ['*', ['*']],
])('the area %s holds %j', (area, inside) => {
  expect(LOCATIONS.filter(insideArea(area))).toEqual(inside);
});
