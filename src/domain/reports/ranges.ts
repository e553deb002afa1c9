import { addDays, type Day, type DayRange } from '../days.ts';

/** Twenty years. */
export const MAX_RANGE_DAYS = 7305;

export function lastDays(count: number, today: Day): DayRange {
  return { start: addDays(today, 1 - count), end: today };
}

/** From the day after this date that many months ago. A month that is too short gives its last day. */
function lastMonths(count: number, today: Day): DayRange {
  const [year = 0, month = 1, date = 1] = today.split('-').map(Number);
  const sameDate = Date.UTC(year, month - 1 - count, date);
  const endOfMonth = Date.UTC(year, month - count, 0);
  const then = new Date(Math.min(sameDate, endOfMonth)).toISOString().slice(0, 10);
  return { start: addDays(then, 1), end: today };
}

export function presetsOn(today: Day): (DayRange & { name: string })[] {
  return [
    { name: 'Last 7 Days', ...lastDays(7, today) },
    { name: 'Last 30 Days', ...lastDays(30, today) },
    { name: 'Last 3 Months', ...lastMonths(3, today) },
    { name: 'Last 12 Months', ...lastMonths(12, today) },
    { name: 'Month to Date', start: `${today.slice(0, 7)}-01`, end: today },
    { name: 'Year to Date', start: `${today.slice(0, 4)}-01-01`, end: today },
  ];
}
