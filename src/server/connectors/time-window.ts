import type { Instant } from '../../domain/time.ts';

/**
 * A place in a list that is sorted by time of change and paged by offset. A record that changes while
 * the list is read moves to its end, and the next page number would then skip another. So each page
 * starts a new window at the second of its last record, and pages are counted only within one second.
 */
export interface TimeWindow {
  /** A whole second, which is included. */
  from: Instant;
  page: number;
}

export function firstWindow(since: Instant): TimeWindow {
  return { from: wholeSecond(since), page: 1 };
}

export function nextWindow(
  { from, page }: TimeWindow,
  lastChangedAt: Instant | undefined,
): TimeWindow {
  const reached = wholeSecond(lastChangedAt ?? from);
  return reached > from ? { from: reached, page: 1 } : { from, page: page + 1 };
}

function wholeSecond(instant: Instant): Instant {
  return `${instant.slice(0, 19)}.000Z`;
}
