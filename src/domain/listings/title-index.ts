import { unique } from '../collections.ts';

/** A set of titles this small is compared one by one. */
const FEW = 20;
/** A search starts from this many of its rarest words, because any one of them may be a stray. */
const STARTS = 3;

export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}|['’]/gu, '');
  return unique(plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
}

/** The share of two titles' words that both have, from 0 to 1: their Dice coefficient. */
export function likeness(first: readonly string[], second: readonly string[]): number {
  const shared = first.filter((word) => second.includes(word)).length;
  return shared === 0 ? 0 : (2 * shared) / (first.length + second.length);
}

/** The items that have certain words, and those among them that have one more, as far as was asked. */
interface Subset<Item> {
  items: Item[];
  narrowed?: Map<string, Subset<Item>>;
}

/** Finds the few titles worth comparing with another. Add every item before the first search. */
export class TitleIndex<Item extends { words: readonly string[] }> {
  /** How many items have been looked at, which is what searching costs. */
  looks = 0;
  readonly #byWord = new Map<string, Subset<Item>>();
  readonly #byTitle = new Map<string, Item[]>();

  add(item: Item): void {
    for (const word of item.words) {
      const subset = this.#byWord.get(word);
      if (subset) subset.items.push(item);
      else this.#byWord.set(word, { items: [item] });
    }
    const same = this.#byTitle.get(keyOf(item.words));
    if (!same) this.#byTitle.set(keyOf(item.words), [item]);
    else if (same.length < FEW) same.push(item);
  }

  candidates(words: readonly string[]): Item[] {
    const rarestFirst = words
      .flatMap((word) => {
        const subset = this.#byWord.get(word);
        return subset ? [{ word, subset }] : [];
      })
      .sort((a, b) => a.subset.items.length - b.subset.items.length);

    const found = rarestFirst.slice(0, STARTS).flatMap(({ subset }, start) => {
      const others = rarestFirst.slice(start + 1).map(({ word }) => word);
      return this.#narrow(subset, others);
    });
    return [...(this.#byTitle.get(keyOf(words)) ?? []), ...found];
  }

  /** Asks for one word after another, passing over any that would leave nothing. */
  #narrow(start: Subset<Item>, words: readonly string[]): Item[] {
    let subset = start;
    for (const word of words) {
      if (subset.items.length <= FEW) break;
      const next = this.#having(subset, word);
      if (next.items.length > 0) subset = next;
    }
    return subset.items.slice(0, FEW);
  }

  #having(subset: Subset<Item>, word: string): Subset<Item> {
    const known = subset.narrowed?.get(word);
    if (known) return known;
    this.looks += subset.items.length;
    const next = { items: subset.items.filter(({ words }) => words.includes(word)) };
    (subset.narrowed ??= new Map()).set(word, next);
    return next;
  }
}

function keyOf(words: readonly string[]): string {
  return words.toSorted().join(' ');
}
