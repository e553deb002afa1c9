import { naturalKey } from '../../domain/natural-order.ts';
import { fieldValue } from '../../domain/products/custom-values.ts';
import type { Product } from '../../domain/wire/product.ts';
import { CUSTOM, type BuiltInSort, type SortField } from './view.ts';

type SortKey = string | number;

/** Numbers come before texts, and products without a text come last. */
const textKey = (text: string | undefined): string => (text ? naturalKey(text) : '\uffff');

const KEYS: Record<BuiltInSort, (product: Product) => SortKey> = {
  sku: ({ sku }) => textKey(sku),
  title: ({ title }) => textKey(title),
  location: ({ detail }) => textKey(detail.location),
  brand: ({ detail }) => textKey(detail.brand),
  group: ({ group }) => textKey(group?.title),
  quantity: ({ quantity }) => quantity,
  on_hand: ({ on_hand }) => on_hand,
  reserved: ({ reserved }) => reserved,
  incoming: ({ incoming }) => incoming,
  threshold: ({ threshold }) => threshold,
  price: ({ price }) => Number(price ?? -1),
  cost: ({ cost }) => Number(cost ?? -1),
  margin: ({ price, cost }) => (Number(price) > 0 && cost ? 1 - Number(cost) / Number(price) : ''),
  listings: ({ listings }) => listings.length,
  updated_at: ({ updated_at }) => updated_at,
};

function keyFor(field: SortField): (product: Product) => SortKey {
  if (!field.startsWith(CUSTOM)) return KEYS[field as BuiltInSort];
  const name = field.slice(CUSTOM.length);
  return ({ custom_fields }) => {
    const value = fieldValue(custom_fields, name);
    return Number.isFinite(Number(value)) ? Number(value) : textKey(value);
  };
}

/** The index's slots in the order of one field. It is sorted once and then kept in order. */
export class SortOrder {
  readonly slots: number[];
  readonly #keyOf: (product: Product) => SortKey;
  readonly #keys: SortKey[];

  constructor(field: SortField, products: readonly Product[]) {
    this.#keyOf = keyFor(field);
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
    if (typeof keyA !== typeof keyB) return typeof keyA === 'number' ? -1 : 1;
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
