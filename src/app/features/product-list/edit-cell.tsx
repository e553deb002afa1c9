import { useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { useQueue } from '../../data/use-queue.ts';
import { showError } from '../../state/toasts.ts';
import type { CellEdit } from './cell-edits.ts';
import styles from './product-list.module.css';

interface Props {
  product: Product;
  /** The same down a column. */
  name: string;
  label: string;
  edit: CellEdit;
}

interface Draft {
  text: string;
  /** What the cell held when the typing began. */
  shown: string;
  /** A saved draft stays until the row has caught up, so that the old value never flashes. */
  state: 'typing' | 'refused' | 'saved';
}

const STEPS: Partial<Record<string, number>> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

/** Saves when it is left. Enter and the arrows move along the column, and Escape takes back. */
export function EditCell({ product, name, label, edit }: Props): ReactNode {
  const queue = useQueue();
  const [draft, setDraft] = useState<Draft>();
  const stored = edit.read(product);
  if (draft?.state === 'saved' && draft.shown !== stored) setDraft(undefined);

  async function save(): Promise<void> {
    if (draft?.state !== 'typing') return;
    const typed = draft.text.trim();
    const problem = edit.check?.(typed);
    if (problem) {
      setDraft({ ...draft, state: 'refused' });
      showError(`${label} of ${product.sku} not saved. ${problem}`);
      return;
    }
    const isSameNumber = edit.input.inputMode && typed && draft.shown && +typed === +draft.shown;
    if (typed === draft.shown || isSameNumber) {
      setDraft(undefined);
      return;
    }

    setDraft({ ...draft, shown: stored, state: 'saved' });
    const command = edit.command(product.id, typed, draft.shown);
    if (!(await queue({ label: product.sku, command }))) setDraft({ ...draft, state: 'refused' });
  }

  // A row that is scrolled out of view goes without losing the focus first.
  const saveOnLeaving = useEffectEvent(save);
  useEffect(() => () => void saveOnLeaving(), []);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, currentTarget: input } = event;
    if (key === 'Escape') setDraft(undefined);
    const step = input.type === 'date' && key !== 'Enter' ? undefined : STEPS[key];
    if (!step) return;
    event.preventDefault();
    const column = [...document.getElementsByName(name)];
    const next = column[column.indexOf(input) + step];
    if (next) next.focus();
    else if (key === 'Enter') input.blur();
  }

  return (
    <input
      {...edit.input}
      className={styles.cellInput}
      name={name}
      aria-label={`${label} of ${product.sku}`}
      aria-invalid={draft?.state === 'refused'}
      autoComplete="off"
      value={draft?.text ?? stored}
      onChange={({ target: { value: text } }) =>
        setDraft({
          text,
          shown: draft && draft.state !== 'saved' ? draft.shown : stored,
          state: 'typing',
        })
      }
      onFocus={({ target }) => target.select()}
      onBlur={() => void save()}
      onKeyDown={onKeyDown}
    />
  );
}
