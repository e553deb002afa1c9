import { Refusal } from '../../domain/refusal.ts';
import { HOUR_MS, MINUTE_MS } from '../../domain/time.ts';

const FREE_GUESSES = 5;

/** The tries at one person's PIN since it was last given rightly. */
export interface Guesses {
  count: number;
  lastAtMs: number;
}

/** Counts one more, or refuses it. After the free ones the wait is a minute, and doubles up to an hour. */
export function withGuess(earlier: Guesses | undefined, nowMs: number): Guesses {
  const { count = 0, lastAtMs = 0 } = earlier ?? {};
  const waitMs =
    count < FREE_GUESSES ? 0 : Math.min(HOUR_MS, MINUTE_MS * 2 ** (count - FREE_GUESSES));
  // A clock that has been put back by a year must not lock anyone out for that year.
  const minutes = Math.ceil((waitMs - Math.abs(nowMs - lastAtMs)) / MINUTE_MS);
  if (minutes <= 0) return { count: count + 1, lastAtMs: nowMs };
  const wait = minutes === 1 ? 'a minute' : `${minutes} minutes`;
  throw new Refusal('throttled', `There have been too many wrong PINs. Try again in ${wait}.`);
}
