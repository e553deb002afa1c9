import type { Day, DayRange } from '../domain/days.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, type Instant } from '../domain/time.ts';

const LOCALE = 'en-US';
const wholeNumbers = new Intl.NumberFormat(LOCALE);
const days = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeZone: 'UTC' });
const currencies = new Map<string, Intl.NumberFormat>();

export function formatCount(count: number): string {
  return wholeNumbers.format(count);
}

export function formatDelta(delta: number): string {
  return delta > 0 ? `+${formatCount(delta)}` : formatCount(delta).replace('-', '−');
}

/** "1 order", "2 orders". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** Formats the server's decimal text as it stands, without a detour through a float. */
export function formatAmount(amount: string | null | undefined, currency: string): string {
  if (amount === null || amount === undefined) return '—';
  const format =
    currencies.get(currency) ??
    new Intl.NumberFormat(LOCALE, { style: 'currency', currency, maximumFractionDigits: 3 });
  currencies.set(currency, format);
  return format.format(amount as `${number}`);
}

export function formatDay(day: Day | null): string {
  return day === null ? '—' : days.format(new Date(day));
}

/** "Dec 1 – 3, 2026". */
export function formatDays({ start, end }: DayRange): string {
  return days.formatRange(new Date(start), new Date(end));
}

/** "December 2026", or "Dec 2026", of a day or of a month such as 2026-12. */
export function formatMonth(dayOrMonth: string, month: 'long' | 'short' = 'long'): string {
  return new Date(dayOrMonth).toLocaleDateString(LOCALE, {
    month,
    year: 'numeric',
    timeZone: 'UTC',
  });
}

export function formatDate(instant: Instant, timeZone: string): string {
  return new Date(instant).toLocaleDateString(LOCALE, { dateStyle: 'medium', timeZone });
}

export function formatDateTime(instant: Instant, timeZone: string): string {
  return new Date(instant).toLocaleString(LOCALE, {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone,
  });
}

export function formatAge(instant: Instant, nowMs: number): string {
  const ageMs = nowMs - Date.parse(instant);
  if (ageMs < MINUTE_MS) return 'just now';
  if (ageMs < HOUR_MS) return `${Math.floor(ageMs / MINUTE_MS)} min ago`;
  if (ageMs < 2 * DAY_MS) return `${Math.floor(ageMs / HOUR_MS)} h ago`;
  return `${Math.floor(ageMs / DAY_MS)} days ago`;
}
