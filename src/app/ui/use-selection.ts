import { useEffect, useRef, useState, type RefObject } from 'react';

export interface Selection {
  /** Only those that are still in the list. */
  ids: number[];
  has: (id: number) => boolean;
  /** With Shift held, everything since the last toggled row follows it. */
  set: (id: number, selected: boolean) => void;
  setAll: (selected: boolean) => void;
}

/** Whether Shift was down at the last click or key, which a checkbox's own event does not say. */
export function useShiftHeld(): RefObject<boolean> {
  const shiftHeld = useRef(false);

  useEffect(() => {
    const listening = new AbortController();
    const note = (event: MouseEvent | KeyboardEvent): void =>
      void (shiftHeld.current = event.shiftKey);
    for (const type of ['pointerdown', 'keydown'] as const)
      addEventListener(type, note, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  return shiftHeld;
}

/** The ids from the anchor to `id`, or `id` alone if either is not listed. */
export function rangeTo(
  listed: readonly number[],
  anchor: number | undefined,
  id: number,
): number[] {
  const ends = [listed.indexOf(anchor ?? id), listed.indexOf(id)];
  return ends.includes(-1) ? [id] : listed.slice(Math.min(...ends), Math.max(...ends) + 1);
}

export function useSelection(listed: readonly number[]): Selection {
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  const anchor = useRef<number>(undefined);
  const shiftHeld = useShiftHeld();

  function set(id: number, selected: boolean): void {
    const range = rangeTo(listed, shiftHeld.current ? anchor.current : undefined, id);
    const next = new Set(chosen);
    for (const each of range) next[selected ? 'add' : 'delete'](each);
    anchor.current = id;
    setChosen(next);
  }

  return {
    ids: listed.filter((id) => chosen.has(id)),
    has: (id) => chosen.has(id),
    set,
    setAll: (selected) => setChosen(new Set(selected ? listed : [])),
  };
}
