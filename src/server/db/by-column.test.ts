import { expect, test } from 'vitest';
import { withoutRepeats } from './by-column.ts';

const cut = (values) => JSON.parse(withoutRepeats({ column: JSON.stringify(values) }).column);

test.for([-5, 'a,b', '$1', {}])('a column of nothing but %j holds it once', (value) => {
  expect(cut([value, value, value])).toEqual([value]);
});

test.for([
  [1, 11],
  [11, 1],
  [5, 5, null],
  ['a', 'a","a'],
  [{}, { a: 1 }],
])('a column that begins %j, %j is left whole', (values) => {
  expect(cut(values)).toEqual(values);
});
