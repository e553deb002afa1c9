import { expect, test } from 'vitest';
import { presetsOn } from './ranges.ts';

test('each preset ends today, and one of months allows for a shorter month', () => {
  expect(presetsOn('2026-05-31').map(({ name, start, end }) => `${name}: ${start} ${end}`)).toEqual(
    [
      'Last 7 Days: 2026-05-25 2026-05-31',
      'Last 30 Days: 2026-05-02 2026-05-31',
      'Last 3 Months: 2026-03-01 2026-05-31',
      'Last 12 Months: 2025-06-01 2026-05-31',
      'Month to Date: 2026-05-01 2026-05-31',
      'Year to Date: 2026-01-01 2026-05-31',
    ],
  );
});
