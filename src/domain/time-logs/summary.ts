import { groupBy, sumOf } from '../collections.ts';
import { addDays, type Day, type DayRange } from '../days.ts';
import { activityKey, secondsOf, type Activity, type TimeEntry } from './entries.ts';
import { wallDayIn } from './wall-time.ts';

export const PERIODS = ['day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

export interface SummaryOptions extends Partial<DayRange> {
  timeZone: string;
  period?: Period;
}

export interface Grouping<Entry> extends Activity {
  /** Its first day. */
  period: Day | null;
  seconds: number;
  unbilled_seconds: number;
  entries: Entry[];
}

/** Weeks begin on Monday. */
export function firstDayOf(period: Period, day: Day): Day {
  if (period === 'week') return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
  return period === 'month' ? `${day.slice(0, 8)}01` : day;
}

/**
 * Finished entries by period, project and task, the latest period first. An entry is billed as a
 * whole, so it counts as a whole on the day that it began.
 */
export function summarise<Entry extends TimeEntry>(
  entries: readonly Entry[],
  { timeZone, period, start, end }: SummaryOptions,
): Grouping<Entry>[] {
  const counted = entries
    .filter((entry) => entry.end !== null)
    .map((entry) => ({ entry, day: wallDayIn(timeZone, entry.start) }))
    .filter(({ day }) => day >= (start ?? day) && day <= (end ?? day))
    .map(({ entry, day }) => ({ entry, period: period ? firstDayOf(period, day) : null }));

  return [...groupBy(counted, (each) => `${each.period ?? ''}${activityKey(each.entry)}`).values()]
    .flatMap((group) => {
      const [first] = group;
      const members = group.map(({ entry }) => entry);
      return first ? [groupingOf(first.period, first.entry, members)] : [];
    })
    .sort(
      (a, b) =>
        (b.period ?? '').localeCompare(a.period ?? '') ||
        a.project.localeCompare(b.project) ||
        a.task.localeCompare(b.task),
    );
}

function groupingOf<Entry extends TimeEntry>(
  period: Day | null,
  { project, task }: Activity,
  entries: Entry[],
): Grouping<Entry> {
  const unbilled = entries.filter(({ billed }) => !billed);
  return {
    period,
    project,
    task,
    seconds: sumOf(entries, secondsOf),
    unbilled_seconds: sumOf(unbilled, secondsOf),
    entries,
  };
}
