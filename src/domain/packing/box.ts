import { sumOf } from '../collections.ts';
import { answersTo } from './codes.ts';
import {
  gather,
  sortItems,
  type GatheredItem,
  type Item,
  type LineToPack,
  type PackingSort,
} from './contents.ts';

/** One scan or one count by hand: the units that it put in or took out, by item key. */
export type Step = Record<string, number>;

export interface CountedItem extends GatheredItem {
  count: number;
}

/** What should be in a box, and what is. */
export interface Box {
  items: CountedItem[];
  /** The packs on the order. One that was made up beforehand can be scanned whole. */
  packs: LineToPack[];
}

/** `names` says what each counted item was, in case the order has since lost it. */
export function boxOf(
  lines: readonly LineToPack[],
  steps: readonly Step[],
  { sort, names = {} }: { sort: PackingSort; names?: ItemNames },
): Box {
  const counts = new Map<string, number>();
  for (const [key, units] of steps.flatMap((step) => Object.entries(step)))
    counts.set(key, (counts.get(key) ?? 0) + units);

  const wanted = sortItems(gather(lines), sort);
  const wantedKeys = new Set(wanted.map(({ key }) => key));
  const unwanted = Object.entries(names)
    .filter(([key]) => !wantedKeys.has(key) && (counts.get(key) ?? 0) > 0)
    .map(([key, name]) => ({ ...NO_LONGER_WANTED, ...name, key }));
  return {
    items: [...wanted, ...unwanted].map((item) => ({ ...item, count: counts.get(item.key) ?? 0 })),
    packs: lines.filter(({ parts }) => parts.length > 0),
  };
}

export type ItemNames = Record<string, Pick<Item, 'sku' | 'title'>>;

const NO_LONGER_WANTED = { location: '', shipNote: '', barcodes: [], quantity: 0, sources: [] };

export function namesIn({ items }: Box): ItemNames {
  return Object.fromEntries(items.map(({ key, sku, title }) => [key, { sku, title }]));
}

export function isComplete({ items }: Box): boolean {
  return items.every(({ count, quantity }) => count === quantity);
}

export function unitsMissing({ items }: Box): number {
  return sumOf(items, ({ count, quantity }) => Math.max(0, quantity - count));
}

export type ScanVerdict =
  | { kind: 'right'; item: Item; step: Step }
  | { kind: 'too-many'; item: Item }
  | { kind: 'not-in-order' };

/** Where several items answer to a code, it counts for the first that has room. */
export function judgeScan({ items, packs }: Box, code: string): ScanVerdict {
  const candidates = [
    ...items
      .filter((item) => item.quantity > 0 && answersTo(item, code))
      .map((item) => ({ item, step: { [item.key]: 1 } })),
    ...packs
      .filter((pack) => answersTo(pack, code))
      .map((pack) => ({
        item: pack,
        step: Object.fromEntries(pack.parts.map(({ key, quantity }) => [key, quantity])),
      })),
  ];
  const fitting = candidates.find(({ step }) =>
    items.every(({ key, count, quantity }) => !step[key] || count + step[key] <= quantity),
  );
  if (fitting) return { kind: 'right', ...fitting };
  return candidates[0] ? { kind: 'too-many', item: candidates[0].item } : { kind: 'not-in-order' };
}
