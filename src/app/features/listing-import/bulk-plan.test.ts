import { expect, test } from 'vitest';
import { decide } from './bulk-plan.ts';

const LISTINGS = [[97, 60], [80], [95, 95], []].map((scores, id) => ({
  id,
  matches: scores.map((score) => ({ product_id: score, score })),
}));

const actionsBy = (rules, exceptions = []) =>
  LISTINGS.map((listing) => decide(listing, rules, new Map(exceptions))?.action ?? 'leave').join(
    ' ',
  );

test.each([
  [90, 'none', 'attach leave leave leave'],
  [75, 'unmatched', 'attach attach leave create'],
  [null, 'all', 'create create create create'],
])('linking from %s and creating for %s', (leastScore, create, expected) => {
  expect(actionsBy({ leastScore, create })).toBe(expected);
});

test("a listing's own choice outlasts the rules", () => {
  const exceptions = [
    [0, null],
    [3, { id: 3, action: 'attach', product_id: 1 }],
  ];
  expect(actionsBy({ leastScore: 90, create: 'all' }, exceptions)).toBe(
    'leave create create attach',
  );
});
