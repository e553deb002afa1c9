import fc from 'fast-check';
import { expect, test } from 'vitest';
import { activitiesOf, overlap, overlapping, overlayEntries, secondsOf } from './entries.ts';
import { instantsAt, readWallTime, wallTimeIn } from './wall-time.ts';

const NEW_YORK = 'America/New_York';
const at = (minutes) => new Date(minutes * 60_000).toISOString();

test.each([
  ['EDT', '2026-11-01T05:30:00.000Z', 150],
  ['EST', '2026-11-01T06:30:00.000Z', 90],
])('C7: a start at 01:30 %s stays put when only the end is edited', (_, shown, minutes) => {
  expect(wallTimeIn(NEW_YORK, shown)).toBe('2026-11-01T01:30');
  const start = readWallTime(NEW_YORK, '2026-11-01T01:30', { shown });
  const end = readWallTime(NEW_YORK, '2026-11-01T03:00', { notBefore: start });
  expect(secondsOf({ start, end })).toBe(minutes * 60);
});

test('an end in the repeated hour is the first such time after the start', () => {
  const notBefore = '2026-11-01T05:30:00.000Z';
  const end = (time) => readWallTime(NEW_YORK, `2026-11-01T${time}`, { notBefore });
  expect(end('01:45')).toBe('2026-11-01T05:45:00.000Z');
  expect(end('01:15')).toBe('2026-11-01T06:15:00.000Z');
});

test('a time that is nudged within the repeated hour does not jump by an hour', () => {
  const shown = '2026-11-01T06:30:00.000Z';
  expect(readWallTime(NEW_YORK, '2026-11-01T01:35', { shown })).toBe('2026-11-01T06:35:00.000Z');
});

test.each(['2026-03-08T02:30', '2026-02-30T10:00', '0026-01-01T10:00', ''])(
  'no clock in New York shows "%s"',
  (wallTime) => expect(instantsAt(NEW_YORK, wallTime)).toEqual([]),
);

test('the sweep finds the same overlaps as comparing every pair', () => {
  const span = fc.tuple(fc.nat(60), fc.option(fc.integer({ min: 1, max: 15 })));
  fc.assert(
    fc.property(fc.array(span), (spans) => {
      const now = at(100);
      const entries = spans
        .sort(([a], [b]) => b - a)
        .map(([from, length]) => ({ start: at(from), end: length && at(from + length) }));
      const found = overlapping(entries, now);
      expect(entries.map((entry) => found.has(entry))).toEqual(
        entries.map((a) => entries.some((b) => a !== b && overlap(a, b, now))),
      );
    }),
    { seed: 1 },
  );
});

test('pending commands show at once, except those that a billed entry will refuse', () => {
  const entry = (client_id, start) => ({ client_id, project: 'P', task: '', start, end: start });
  const command = (name, client_id, more = {}) => ({
    name: `timeLog.${name}`,
    args: { client_id, ...more },
  });
  const shown = overlayEntries(
    [entry('a', at(1)), entry('b', at(2))],
    [
      command('create', 'c', entry('c', at(3))),
      command('update', 'c', { changes: { task: 'New' } }),
      command('delete', 'b'),
      command('markBilled', 'a'),
      command('update', 'a', { changes: { task: 'Too late' } }),
      command('delete', 'a'),
    ],
  );
  expect(shown).toMatchObject([
    { client_id: 'c', task: 'New', billed: false },
    { client_id: 'a', task: '', billed: true },
  ]);
});

test('a project is the same in any letter case', () => {
  const entries = ['Acme', 'acme'].map((project) => ({ project, task: 'Packing' }));
  expect(activitiesOf(entries)).toHaveLength(1);
});
