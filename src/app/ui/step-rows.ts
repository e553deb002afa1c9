import type { KeyboardEvent } from 'react';

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };
const CONTROLS = 'a, button, input[type=checkbox]';

/** Up and Down move to the nearest row that has a control in the same column. */
export function stepRows(event: KeyboardEvent<HTMLElement>): void {
  const { target, currentTarget, key } = event;
  const step = STEPS[key];
  if (!step || !(target instanceof HTMLElement) || !target.matches(CONTROLS)) return;

  const rows = [...currentTarget.querySelectorAll('[role=row]')];
  const from = rows.findIndex((row) => row.contains(target));
  const cells = [...(rows[from]?.children ?? [])];
  const column = cells.findIndex((cell) => cell.contains(target));
  const next = (step > 0 ? rows.slice(from + 1) : rows.slice(0, from).reverse())
    .map((row) => row.children[column]?.querySelector<HTMLElement>(CONTROLS))
    .find((control) => control && !control.matches(':disabled'));
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  next.closest('[role=rowgroup] > [role=row]')?.scrollIntoView({ block: 'nearest' });
}
