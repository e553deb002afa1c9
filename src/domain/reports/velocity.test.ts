import { expect, test } from 'vitest';
import { reorderFor, sellingDays } from './velocity.ts';

const shown = (product, recordsFrom = 0) =>
  sellingDays({ sold: new Map(), changes: [], ledgerFrom: -1, ...product }, 6, recordsFrom)
    .map((sells) => (sells ? 'x' : '.'))
    .join('');

test('the days between selling out and restocking do not count', () => {
  const changes = [
    { day: 4, delta: 5 },
    { day: 1, delta: -2 },
  ];
  expect(shown({ quantity: 5, changes, sold: new Map([[1, 2]]) })).toBe('xx..xx');
});

test('a change after the last day is undone first', () => {
  expect(shown({ quantity: 0, changes: [{ day: 9, delta: -3 }] })).toBe('xxxxxx');
});

test("before its ledger a new product did not exist, and an old one sold since the shop's records begin", () => {
  const opened = { quantity: 3, ledgerFrom: 4, changes: [{ day: 4, delta: 3 }] };
  expect(shown({ ...opened, sold: new Map([[5, 1]]) }, 1)).toBe('....xx');
  expect(shown({ ...opened, sold: new Map([[3, 1]]) }, 1)).toBe('.xxxxx');
});

test('a product that is never in stock counts every day only while it still sells', () => {
  expect(shown({ quantity: -1, sold: new Map([[2, 1]]) })).toBe('xxxxxx');
  expect(shown({ quantity: 0, ledgerFrom: 3, sold: new Map([[2, 1]]) })).toBe('xxx...');
});

test('demand is rounded up once, and a shortfall is raised to the reorder quantity', () => {
  const supply = { quantity: 4, incoming: 2, threshold: 1, lead_time: 5, reorder_quantity: 12 };
  // 0.1 times 30 is more than 3 in floating point.
  expect(reorderFor({ units: 3, days: 30 }, supply, 25).demand).toBe(3);
  expect(reorderFor({ units: 7, days: 30 }, supply, 26)).toEqual({
    demand: 8,
    shortfall: 3,
    suggested: 12,
  });
  expect(reorderFor({ units: -4, days: 30 }, supply, 26).suggested).toBe(0);
});
