import { useState } from 'react';

export interface EditBase<Values> {
  /** What was saved when each edit began. The server refuses the save if that no longer holds. */
  before: Values;
  /** Somebody else has since saved something that is being edited here. */
  isStale: boolean;
  /** Lets the next save replace what they saved. */
  keepMine: () => void;
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function useEditBase<Values extends object>(
  saved: Values,
  isEdited: (key: keyof Values) => boolean,
): EditBase<Values> {
  const [before, setBefore] = useState(saved);
  const moved = (Object.keys(saved) as (keyof Values)[]).filter(
    (key) => !isSame(before[key], saved[key]),
  );
  const untouched = moved.filter((key) => !isEdited(key));
  if (untouched.length > 0)
    setBefore({ ...before, ...Object.fromEntries(untouched.map((key) => [key, saved[key]])) });
  return { before, isStale: moved.some(isEdited), keepMine: () => setBefore(saved) };
}
