import { TZDate } from '@date-fns/tz';
import { addMs, DAY_MS, type Instant } from './time.ts';

/** A calendar date as YYYY-MM-DD, so that text order is date order. */
export type Day = string;

/** Both ends are included. */
export interface DayRange {
  start: Day;
  end: Day;
}

export function isDay(value: unknown): value is Day {
  if (typeof value !== 'string' || !/^[12]\d{3}-\d\d-\d\d$/.test(value)) return false;
  return !Number.isNaN(Date.parse(value)) && addDays(value, 0) === value;
}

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

export function startOfDay(day: Day, timeZone: string): Instant {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
  return new Date(new TZDate(year, month - 1, date, timeZone).getTime()).toISOString();
}

export function endOfDay(day: Day, timeZone: string): Instant {
  return addMs(startOfDay(addDays(day, 1), timeZone), -1);
}

export function lengthOf({ start, end }: DayRange): number {
  return (Date.parse(end) - Date.parse(start)) / DAY_MS + 1;
}

export function daysOf(range: DayRange): Day[] {
  return Array.from({ length: lengthOf(range) }, (_, index) => addDays(range.start, index));
}

/** A range of days as they fall in a time zone, where one may have 23 or 25 hours. */
export class Calendar {
  readonly range: DayRange;
  readonly days: Day[];
  readonly from: Instant;
  /** The first instant after the range. */
  readonly until: Instant;
  readonly #starts: Instant[];

  constructor(range: DayRange, timeZone: string) {
    this.range = range;
    this.days = daysOf(range);
    this.from = startOfDay(range.start, timeZone);
    this.until = startOfDay(addDays(range.end, 1), timeZone);
    this.#starts = [...this.days.map((day) => startOfDay(day, timeZone)), this.until];
  }

  indexOfDay(day: Day): number {
    return lengthOf({ start: this.range.start, end: day }) - 1;
  }

  /** -1 before the range, and its length after it. */
  indexAt(instant: Instant): number {
    let [low, high] = [0, this.#starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] ?? '') <= instant) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
