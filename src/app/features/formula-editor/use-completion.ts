import { useLayoutEffect, useRef, useState, type KeyboardEvent, type RefObject } from 'react';

import {
  completeName,
  editFor,
  everything,
  type FormulaVariable,
  type Suggestion,
} from './completion.ts';

/** The list belongs to the caret position it was opened at, and closes when the caret leaves. */
interface OpenList {
  caret: number;
  /** Asked for by key or button, so it shows even where no name is being typed. */
  asked: boolean;
  active: number;
}

interface Completer {
  caret: number;
  suggestions: readonly Suggestion[];
  active: number;
  typed: (caret: number) => void;
  moved: (caret: number) => void;
  toggle: () => void;
  close: () => void;
  accept: (chosen: Suggestion) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function useCompletion(
  input: RefObject<HTMLTextAreaElement | null>,
  value: string,
  onChange: (value: string) => void,
  variables: readonly FormulaVariable[],
): Completer {
  const [caret, setCaret] = useState(value.length);
  const [list, setList] = useState<OpenList | null>(null);
  const caretAfterRender = useRef<number | null>(null);

  useLayoutEffect(() => {
    const position = caretAfterRender.current;
    caretAfterRender.current = null;
    if (position !== null) input.current?.setSelectionRange(position, position);
  });

  const completion =
    list &&
    (completeName(value, list.caret, variables) ??
      (list.asked ? everything(list.caret, variables) : null));
  const suggestions = completion?.suggestions ?? [];
  const active = Math.min(list?.active ?? 0, suggestions.length - 1);

  function close(): void {
    setList(null);
  }

  function typed(position: number): void {
    setCaret(position);
    setList({ caret: position, asked: false, active: 0 });
  }

  function moved(position: number): void {
    setCaret(position);
    setList((current) => (current?.caret === position ? current : null));
  }

  function toggle(): void {
    if (completion) return close();
    const position = Math.min(caret, value.length);
    input.current?.focus();
    input.current?.setSelectionRange(position, position);
    setList({ caret: position, asked: true, active: 0 });
  }

  function accept(chosen: Suggestion): void {
    if (!completion) return;
    const edit = editFor(value, completion, chosen);
    input.current?.focus();
    input.current?.setSelectionRange(edit.from, edit.to);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- no other way keeps Undo working
    if (!document.execCommand('insertText', false, edit.insert))
      onChange(value.slice(0, edit.from) + edit.insert + value.slice(edit.to));
    caretAfterRender.current = edit.caret;
    setCaret(edit.caret);
    close();
  }

  function actionFor({ key, ctrlKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
    if (key === ' ' && ctrlKey) return toggle;
    const chosen = suggestions[active];
    if (!list || !chosen || shiftKey) return undefined;
    if (key === 'Escape') return close;
    if (key === 'Enter' || key === 'Tab') return () => accept(chosen);
    if (key !== 'ArrowDown' && key !== 'ArrowUp') return undefined;
    const step = key === 'ArrowDown' ? 1 : suggestions.length - 1;
    return () => setList({ ...list, active: (active + step) % suggestions.length });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.nativeEvent.isComposing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // Escape closes the list, not a dialog around it.
    event.stopPropagation();
    action();
  }

  return { caret, suggestions, active, typed, moved, toggle, close, accept, onKeyDown };
}
