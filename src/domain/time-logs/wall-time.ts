import { tzOffset } from '@date-fns/tz';
import { unique } from '../collections.ts';
import type { Day } from '../days.ts';
import { addMs, DAY_MS, MINUTE_MS, type Instant } from '../time.ts';

/** What a clock on the wall shows, as a datetime-local field holds it: YYYY-MM-DDTHH:mm. */
export type WallTime = string;

export function wallTimeIn(timeZone: string, instant: Instant): WallTime {
  return addMs(instant, tzOffset(timeZone, new Date(instant)) * MINUTE_MS).slice(0, 16);
}

export function wallDayIn(timeZone: string, instant: Instant): Day {
  return wallTimeIn(timeZone, instant).slice(0, 10);
}

/** In time order: two in the hour that a clock change repeats, none in the hour that it skips. */
export function instantsAt(timeZone: string, wallTime: WallTime): Instant[] {
  const asUtcMs = /^[12]\d{3}-/.test(wallTime) ? Date.parse(`${wallTime}:00Z`) : NaN;
  if (Number.isNaN(asUtcMs)) return [];
  const offsets = [-DAY_MS, DAY_MS].map((shift) => tzOffset(timeZone, new Date(asUtcMs + shift)));
  return unique(offsets)
    .map((minutes) => new Date(asUtcMs - minutes * MINUTE_MS).toISOString())
    .filter((instant) => wallTimeIn(timeZone, instant) === wallTime);
}

interface Reading {
  /** What the field was filled from. Left alone, the field stands for exactly this, seconds and all. */
  shown?: Instant | null;
  /** Of a repeated hour, a passing that lies before this is not meant. */
  notBefore?: Instant;
}

/**
 * The instant that a field stands for, or undefined if no clock in the zone ever shows it. In a
 * repeated hour it stays on the side of the clock change that it was on.
 */
export function readWallTime(
  timeZone: string,
  wallTime: WallTime,
  { shown, notBefore = '' }: Reading,
): Instant | undefined {
  if (shown && wallTimeIn(timeZone, shown) === wallTime) return shown;
  const instants = instantsAt(timeZone, wallTime);
  const possible = instants.filter((instant) => instant >= notBefore);
  const offsetAt = (instant: Instant): number => tzOffset(timeZone, new Date(instant));
  const sameSide = possible.find((instant) => shown && offsetAt(instant) === offsetAt(shown));
  return sameSide ?? possible[0] ?? instants[0];
}
