import { expect, test } from 'vitest';
import { priceIn } from './listings.ts';

test.for([
  ['$12.50', 'USD', 12_500],
  ['$1,234.50', 'USD', 1_234_500],
  ['1.234,50 €', 'EUR', 1_234_500],
  ['1 234,5 kr.', 'DKK', 1_234_500],
  ['Rs. 99.00', 'INR', 99_000],
  ['¥1,200', 'JPY', 1_200_000],
  ['KD 1.250', 'KWD', null],
  ['Free', 'USD', null],
])('the price %s in %s is %s thousandths', ([shown, currency, mills]) => {
  expect(priceIn(shown, currency)).toBe(mills);
});
