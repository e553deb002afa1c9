import { expect, test } from 'vitest';
import { chooseRate } from './choose-rate.ts';

const OFFERS = [
  { carrier: 'USPS', service: 'USPS Priority Mail Express', cost: 30, days: 2 },
  { carrier: 'USPS', service: 'USPS Media Mail', cost: 4, days: 8 },
  { carrier: 'USPS', service: 'USPS Ground', cost: 6, days: 5 },
  { carrier: 'USPS', service: 'USPS Priority Mail', cost: 9, days: 3 },
];

test.each([
  ['', 'Ground', true],
  ['Free shipping (3-7 business days)', 'Ground', true],
  ['Standard (2-4 days)', 'Priority Mail', true],
  ['Expedited', 'Priority Mail', true],
  ['SecondDay', 'Priority Mail Express', true],
  ['SECOND_DAY', 'Priority Mail Express', true],
  ['NEXT_DAY', 'Priority Mail Express', false],
  ['USPS Media Mail', 'Media Mail', true],
  ['Priority Mail 2-Day', 'Priority Mail', true],
  ['USPS Priority Mail Express', 'Priority Mail Express', true],
  ['Overnight', 'Priority Mail Express', false],
])('the method "%s" gets %s', (method, service, meetsMethod) => {
  expect(chooseRate(OFFERS, method)).toMatchObject({
    offer: { service: `USPS ${service}` },
    meetsMethod,
  });
});

test('a service that names no days meets only a method that promises none', () => {
  const offers = [{ carrier: 'USPS', service: 'USPS Ground', cost: 6, days: null }];
  expect(chooseRate(offers, 'Standard').meetsMethod).toBe(true);
  expect(chooseRate(offers, 'Express').meetsMethod).toBe(false);
});
