import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney, MAX_MILLS, parseMoney } from './money.ts';

test.for([
  ['1.005', 2, 1010],
  [1.005, 2, 1010],
  ['1.0049', 2, 1000],
  ['0.0005', 3, 1],
  ['-2.345', 2, -2350],
  ['.5', 2, 500],
  ['-0.001', 2, 0],
])('%s to %i decimals is %i thousandths, rounded once', ([input, decimals, mills]) => {
  expect(parseMoney(input, decimals)).toBe(mills);
});

test.for(['', '.', '1,5', '1e3', '$1', '1000000000.01', NaN, Infinity])(
  '%s is no amount',
  (input) => {
    expect(parseMoney(input)).toBeNull();
  },
);

test('every amount survives being written and read', () => {
  const amounts = fc.integer({ min: -MAX_MILLS, max: MAX_MILLS });
  fc.assert(
    fc.property(amounts, (mills) => void expect(parseMoney(formatMoney(mills))).toBe(mills)),
    { seed: 1 },
  );
});
