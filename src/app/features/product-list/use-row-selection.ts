import { useMemo, useRef, useState } from 'react';
import type { CatalogueView } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import { rangeTo, useShiftHeld } from '../../ui/use-selection.ts';

export interface RowSelection {
  ids: ReadonlySet<number>;
  /** With Shift held, everything since the last toggled row follows it. */
  set: (view: CatalogueView, id: number, selected: boolean) => Promise<void>;
  addAll: (view: CatalogueView) => Promise<void>;
  clear: () => void;
}

/**
 * A selection that outlasts searches and filters, so that it can be gathered from several. The
 * page holds only the visible rows, so ranges are asked of the worker.
 */
export function useRowSelection(): RowSelection {
  const { workspace } = useApp();
  const [ids, setIds] = useState<ReadonlySet<number>>(new Set());
  const anchor = useRef<number>(undefined);
  const shiftHeld = useShiftHeld();

  return useMemo(() => {
    function change(changed: readonly number[], selected: boolean): void {
      setIds((current) => {
        const next = new Set(current);
        for (const id of changed) next[selected ? 'add' : 'delete'](id);
        return next;
      });
    }
    return {
      ids,
      async set(view, id, selected) {
        const from = shiftHeld.current ? anchor.current : undefined;
        anchor.current = id;
        change(from ? rangeTo(await workspace.catalogue.ids(view), from, id) : [id], selected);
      },
      addAll: async (view) => change(await workspace.catalogue.ids(view), true),
      clear: () => setIds(new Set()),
    };
  }, [ids, workspace, shiftHeld]);
}
