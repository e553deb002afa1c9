import { addMs, DAY_MS, type Instant } from '../time.ts';

/** A calendar date as YYYY-MM-DD, so that text order is date order. */
export type Day = string;

export function dayIn(timeZone: string, instant: Instant): Day {
  const parts = new Intl.DateTimeFormat('en-US', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
  }).formatToParts(new Date(instant));
  return ['year', 'month', 'day']
    .map((wanted) => parts.find(({ type }) => type === wanted)?.value)
    .join('-');
}

export function addDays(day: Day, days: number): Day {
  return addMs(`${day}T00:00:00.000Z`, days * DAY_MS).slice(0, 10);
}
