import { useEffect, useRef, useState } from 'react';

export interface Selection {
  /** Only those that are still in the list. */
  ids: number[];
  has: (id: number) => boolean;
  /** With Shift held, everything since the last toggled row follows it. */
  set: (id: number, selected: boolean) => void;
  setAll: (selected: boolean) => void;
}

export function useSelection(listed: readonly number[]): Selection {
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  const anchor = useRef<number>(undefined);
  const shiftHeld = useRef(false);

  useEffect(() => {
    const listening = new AbortController();
    const note = (event: MouseEvent | KeyboardEvent): void =>
      void (shiftHeld.current = event.shiftKey);
    for (const type of ['pointerdown', 'keydown'] as const)
      addEventListener(type, note, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  function set(id: number, selected: boolean): void {
    const [from, to] = [listed.indexOf(anchor.current ?? id), listed.indexOf(id)];
    const range =
      shiftHeld.current && from >= 0
        ? listed.slice(Math.min(from, to), Math.max(from, to) + 1)
        : [id];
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
