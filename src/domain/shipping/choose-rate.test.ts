import { expect, test } from 'vitest';
import { chooseRate } from './choose-rate.ts';

const OFFERS = [
  { service: 'Express', cost: 30, days: 2 },
  { service: 'Media Mail', cost: 4, days: 8 },
  { service: 'Ground', cost: 6, days: 5 },
  { service: 'Priority', cost: 9, days: 3 },
];

test.each([
  ['', 'Ground', true],
  ['Free shipping (3-7 business days)', 'Ground', true],
  ['Standard (2-4 days)', 'Priority', true],
  ['Expedited', 'Priority', true],
  ['SecondDay', 'Express', true],
  ['USPS Media Mail', 'Media Mail', true],
  ['Overnight', 'Express', false],
])('the method "%s" gets %s', (method, service, meetsMethod) => {
  expect(chooseRate(OFFERS, method)).toMatchObject({ offer: { service }, meetsMethod });
});

test('a service that names no days meets only a method that promises none', () => {
  const offers = [{ service: 'Ground', cost: 6, days: null }];
  expect(chooseRate(offers, 'Standard').meetsMethod).toBe(true);
  expect(chooseRate(offers, 'Express').meetsMethod).toBe(false);
});
