import { expect, test } from 'vitest';
import { reachesBefore } from './search.ts';

test.for([
  [{}, true],
  [{ status: [1, 2, 90] }, false],
  [{ status: [1, 3] }, true],
  [{ dateStart: '2026-05-01' }, false],
  [{ dateStart: '2026-04-30' }, true],
  [{ dateStart: '2026-05-02', useDate: 'shipped' }, false],
  [{ dateStart: '2026-05-02', useDate: 'updated' }, true],
])('the search %j goes beyond a mirror that starts on 1 May: %s', ([filter, expected]) => {
  expect(reachesBefore(filter, 'UTC', '2026-05-01T00:00:00.000Z')).toBe(expected);
});
