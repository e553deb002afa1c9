import { createStore, get, set } from 'idb-keyval';
import { useEffect } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';

const store = createStore('packhouse', 'values');
const kept = proxy<Partial<Record<string, object>>>({});

/** A choice that this browser remembers. Every screen that uses the key shows the same value. */
export function useKept<Value extends object>(
  key: string,
  initial: Value,
): [value: Value, keep: (value: Value) => void] {
  useEffect(() => {
    get<Value>(key, store).then(
      (saved) => (kept[key] ??= saved && ref(saved)),
      () => undefined,
    );
  }, [key]);

  function keep(value: Value): void {
    kept[key] = ref(value);
    void set(key, value, store);
  }
  return [(useSnapshot(kept, { sync: true })[key] as Value | undefined) ?? initial, keep];
}

/** The ids of the columns that this browser shows in a list. */
export function useChosenColumns(
  list: string,
  defaults: readonly string[],
): [ids: readonly string[], choose: (ids: readonly string[]) => void] {
  return useKept(`columns:${list}`, defaults);
}
