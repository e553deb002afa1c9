import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../domain/refusal.ts';

/** A list is saved whole, so one that was edited from an older state would undo what came since. */
export function requireUnchanged(current: unknown, seen: unknown, wanted: unknown): void {
  // The second case is the same save again, after its answer was lost.
  if (seen === undefined || isDeepStrictEqual(current, wanted) || isDeepStrictEqual(current, seen))
    return;
  throw new Refusal(
    'setting_changed',
    'Somebody else has changed these settings meanwhile, so nothing was saved.',
  );
}
