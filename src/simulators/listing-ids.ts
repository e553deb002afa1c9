import type { ShopListing } from './shop.ts';

/** Numbers for a platform where the variations of one title are one listing. */
export class ListingIds {
  readonly #ids = new Map<string, number>();
  readonly #first: number;

  constructor(first: number) {
    this.#first = first;
  }

  of({ id, variation }: ShopListing): number {
    return this.named(variation ? `title ${variation.of}` : id);
  }

  named(key: string): number {
    const number = this.#ids.get(key) ?? this.#first + this.#ids.size;
    this.#ids.set(key, number);
    return number;
  }
}
