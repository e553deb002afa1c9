import { SECOND_MS, type Instant } from '../time.ts';
import type { TimeLogCommand, TimeLogFields } from '../wire/time-log.ts';

export const MAX_NAME_LENGTH = 200;
export const ENDS_BEFORE_START = 'The end cannot be before the start.';

/** A time log as a device shows it, whether or not the server has it yet. */
export interface TimeEntry extends TimeLogFields {
  client_id: string;
  billed: boolean;
}

export type Span = Pick<TimeEntry, 'start' | 'end'>;
export type Activity = Pick<TimeEntry, 'project' | 'task'>;

export function endsBeforeStart({ start, end }: Span): boolean {
  return end !== null && end < start;
}

export function secondsBetween(start: Instant, end: Instant): number {
  return Math.max(0, Math.round((Date.parse(end) - Date.parse(start)) / SECOND_MS));
}

/** Nothing, while its timer runs. */
export function secondsOf({ start, end }: Span): number {
  return secondsBetween(start, end ?? start);
}

/** The confirmed entries as they will be once the pending commands have been applied, newest first. */
export function overlayEntries(
  confirmed: readonly TimeEntry[],
  pending: readonly TimeLogCommand[],
): TimeEntry[] {
  const entries = new Map(confirmed.map((entry) => [entry.client_id, entry]));
  for (const command of pending) {
    const { client_id } = command.args;
    const next = afterCommand(entries.get(client_id), command);
    if (next) entries.set(client_id, next);
    else entries.delete(client_id);
  }
  return [...entries.values()].sort((a, b) => Date.parse(b.start) - Date.parse(a.start));
}

function afterCommand(
  entry: TimeEntry | undefined,
  { name, args }: TimeLogCommand,
): TimeEntry | undefined {
  if (name === 'timeLog.create') return entry ?? { ...args, billed: false };
  if (!entry || entry.billed) return entry;
  if (name === 'timeLog.update')
    return args.ifRunning && entry.end !== null ? entry : { ...entry, ...args.changes };
  return name === 'timeLog.markBilled' ? { ...entry, billed: true } : undefined;
}

/** Spans that only touch do not overlap. A running one lasts until `now`. */
export function overlap(a: Span, b: Span, now: Instant): boolean {
  return a.start < (b.end ?? now) && b.start < (a.end ?? now);
}

/** The entries that share time with another, found in one sweep over a list that is newest first. */
export function overlapping(entries: readonly TimeEntry[], now: Instant): Set<TimeEntry> {
  const found = new Set<TimeEntry>();
  let endsLast: TimeEntry | undefined;
  for (const entry of entries.toReversed()) {
    if (endsLast && overlap(endsLast, entry, now)) found.add(endsLast).add(entry);
    if (!endsLast || (entry.end ?? now) > (endsLast.end ?? now)) endsLast = entry;
  }
  return found;
}

/** Letter case does not count, as a phone's keyboard changes it unasked. */
export function activityKey({ project, task }: Activity): string {
  return JSON.stringify([project, task]).toLowerCase();
}

/** Each project and task once, in the order of the list. */
export function activitiesOf(entries: readonly TimeEntry[]): Activity[] {
  const pairs = entries.map(({ project, task }) => ({ project, task }));
  return [...new Map(pairs.map((pair) => [activityKey(pair), pair])).values()];
}
