import { downloadCsv } from '../app/download-csv.ts';
import { secondsOf, type TimeEntry } from '../domain/time-logs/entries.ts';
import type { Grouping } from '../domain/time-logs/summary.ts';
import { wallTimeIn } from '../domain/time-logs/wall-time.ts';
import type { Instant } from '../domain/time.ts';
import { TIME_ZONE } from './format.ts';

type Groupings = readonly Grouping<TimeEntry>[];

const hours = (seconds: number): string => (seconds / 3600).toFixed(2);
const time = (instant: Instant | null): string | null =>
  instant && wallTimeIn(TIME_ZONE, instant).replace('T', ' ');

export function exportSummary(groupings: Groupings): Promise<void> {
  return downloadCsv('time-summary.csv', [
    ['Period', 'Project', 'Task', 'Hours', 'Unbilled hours'],
    ...groupings.map(({ period, project, task, seconds, unbilled_seconds }) => [
      period,
      project,
      task,
      hours(seconds),
      hours(unbilled_seconds),
    ]),
  ]);
}

export function exportEntries(groupings: Groupings): Promise<void> {
  const entries = groupings
    .flatMap((grouping) => grouping.entries)
    .sort((a, b) => Date.parse(a.start) - Date.parse(b.start));
  return downloadCsv('time-entries.csv', [
    ['Project', 'Task', 'Start', 'End', 'Hours', 'Billed'],
    ...entries.map((entry) => [
      entry.project,
      entry.task,
      time(entry.start),
      time(entry.end),
      hours(secondsOf(entry)),
      entry.billed ? 'Yes' : 'No',
    ]),
  ]);
}
