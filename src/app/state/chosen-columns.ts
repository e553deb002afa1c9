import { createStore, get, set } from 'idb-keyval';
import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';

const store = createStore('packhouse', 'values');
const chosen = proxy<Partial<Record<string, readonly string[]>>>({});

/** The ids of the columns that this browser shows in a list. */
export function useChosenColumns(
  list: string,
  defaults: readonly string[],
): [ids: readonly string[], choose: (ids: readonly string[]) => void] {
  const key = `columns:${list}`;
  useEffect(() => {
    get<string[]>(key, store).then(
      (saved) => (chosen[key] ??= saved),
      () => undefined,
    );
  }, [key]);

  function choose(ids: readonly string[]): void {
    chosen[key] = ids;
    void set(key, [...ids], store);
  }
  return [useSnapshot(chosen)[key] ?? defaults, choose];
}
