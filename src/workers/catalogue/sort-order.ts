import type { Product } from '../../domain/wire/product.ts';
import type { SortField } from './view.ts';

type SortKey = string | number;

const LAST = '\uffff';

/** Lower case and without accents, so that "cafe" finds "Café". */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/\p{M}/gu, '');
}

/** Puts each number's length before it, so that plain comparison sorts A2 before A10. */
function naturalKey(text: string): string {
  return fold(text).replace(
    /0*(\d+)/g,
    (_match, digits: string) => `0${String.fromCharCode(48 + digits.length)}${digits}`,
  );
}

const KEYS: Record<SortField, (product: Product) => SortKey> = {
  sku: ({ sku }) => naturalKey(sku),
  title: ({ title }) => naturalKey(title),
  location: ({ detail }) => (detail.location ? naturalKey(detail.location) : LAST),
  quantity: ({ quantity }) => quantity,
  price: ({ price }) => Number(price ?? -1),
  listings: ({ listings }) => listings.length,
};

/** The index's slots in the order of one field. It is sorted once and then kept in order. */
export class SortOrder {
  readonly slots: number[];
  readonly #keyOf: (product: Product) => SortKey;
  readonly #keys: SortKey[];

  constructor(field: SortField, products: readonly Product[]) {
    this.#keyOf = KEYS[field];
    this.#keys = products.map(this.#keyOf);
    this.slots = products.map((_product, slot) => slot).sort((a, b) => this.#compare(a, b));
  }

  place(slot: number, product: Product): void {
    const key = this.#keyOf(product);
    if (this.#keys[slot] === key) return;
    if (slot < this.#keys.length) this.slots.splice(this.#positionOf(slot), 1);
    this.#keys[slot] = key;
    this.slots.splice(this.#positionOf(slot), 0, slot);
  }

  #compare(a: number, b: number): number {
    const keyA = this.#keys[a] ?? 0;
    const keyB = this.#keys[b] ?? 0;
    if (keyA === keyB) return a - b;
    return keyA < keyB ? -1 : 1;
  }

  #positionOf(slot: number): number {
    let [low, high] = [0, this.slots.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#compare(this.slots[middle] ?? 0, slot) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
