import type { Activity, TimeEntry } from '../domain/time-logs/entries.ts';
import { wallDayIn } from '../domain/time-logs/wall-time.ts';
import type { Day } from '../domain/days.ts';

/** Times are shown and typed as the device's own clock has them. */
export const TIME_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const clockTimes = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' });

export function today(): Day {
  return wallDayIn(TIME_ZONE, new Date().toISOString());
}

export function nameOf({ project, task }: Activity): string {
  return task === '' ? project : `${project}: ${task}`;
}

/** "2 h 30 min", to the nearest minute once there is one. */
export function formatDuration(seconds: number): string {
  if (seconds > 0 && seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = `${Math.floor(minutes / 60)} h`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60} min`;
}

/** "1:02:03". */
export function formatStopwatch(seconds: number): string {
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export function formatSpan({ start, end }: TimeEntry): string {
  const from = clockTimes.format(new Date(start));
  return end === null ? `Since ${from}` : `${from} – ${clockTimes.format(new Date(end))}`;
}
