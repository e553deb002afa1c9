import { fold } from '../../domain/natural-order.ts';
import { hasCode } from '../../domain/products/codes.ts';
import { ProductStatus } from '../../domain/products/status.ts';
import type { Product } from '../../domain/wire/product.ts';
import { testsFor, type Test } from './filters.ts';
import { SortOrder } from './sort-order.ts';
import { viewKey, type CataloguePage, type CatalogueView, type SortField } from './view.ts';

/** Beyond this many changes at once, sorting afresh is quicker than moving each into place. */
const MAX_INCREMENTAL_CHANGES = 2000;

interface Matches {
  key: string;
  total: number;
  counts: CataloguePage['counts'];
}

function searchText({ sku, title, detail }: Product): string {
  return fold(
    `${sku}\n${title}\n${detail.location ?? ''}\n${detail.brand ?? ''}\n${detail.barcodes?.join('\n') ?? ''}`,
  );
}

function hasEvery(text: string, words: readonly string[]): boolean {
  for (const word of words) if (!text.includes(word)) return false;
  return true;
}

/** Every product in memory, searched by a plain scan. A product keeps its slot for as long as the index lives. */
export class CatalogueIndex {
  readonly #products: Product[] = [];
  /** Null for a deleted product. */
  readonly #texts: (string | null)[] = [];
  /** Apart from the products, so that a plain search need not fetch each of them from memory. */
  readonly #statuses: ProductStatus[] = [];
  readonly #slotById = new Map<number, number>();
  readonly #orders = new Map<SortField, SortOrder>();
  /** Scrolling asks for the same view again and again. */
  #lastMatches: Matches | undefined;
  /** By slot, 1 for each of the last matches. Every search reuses it, so that typing leaves no garbage. */
  #isMatch = new Uint8Array(0);
  /** Unlike the last matches, these outlive changes to the products. */
  #steady: { key: string; slots: number[] } | undefined;

  constructor(products: Iterable<Product>) {
    this.add(products);
  }

  /** For products that it does not hold yet. */
  add(products: Iterable<Product>): void {
    this.#lastMatches = undefined;
    for (const product of products) this.#put(this.#products.length, product);
  }

  /** Each of `ids` becomes what `current` holds for it, or is removed. */
  update(ids: readonly number[], current: ReadonlyMap<number, Product>): void {
    this.#lastMatches = undefined;
    if (ids.length > MAX_INCREMENTAL_CHANGES) this.#orders.clear();
    for (const id of ids) {
      const product = current.get(id);
      const slot = this.#slotById.get(id);
      if (product) this.#put(slot ?? this.#products.length, product);
      else if (slot !== undefined) this.#texts[slot] = null;
    }
  }

  /** Products that hold every word of the search, anywhere in their SKU, title, location, brand or barcodes. */
  query(view: CatalogueView, start: number, end: number): CataloguePage {
    const { total, counts } = this.#matchesOf(view);
    const steady = view.steady === undefined ? undefined : this.#steadySlots(view, view.steady);
    const slots = steady?.slice(start, end) ?? this.#listed(view, start, end);
    const rows = slots.flatMap((slot) => this.#products[slot] ?? []);
    return { view, total: steady?.length ?? total, start, rows, counts };
  }

  get products(): Product[] {
    return this.#products.filter((_product, slot) => this.#texts[slot] !== null);
  }

  findByCode(code: string): Product[] {
    const folded = fold(code.trim());
    return this.#products.filter(
      (product, slot) => this.#texts[slot]?.includes(folded) && hasCode(product, code),
    );
  }

  #matchesOf(view: CatalogueView): Matches {
    const key = viewKey(view);
    if (this.#lastMatches?.key !== key) this.#lastMatches = { key, ...this.#match(view) };
    return this.#lastMatches;
  }

  /** The last matches' slots from one place in the list to another. */
  #listed({ sort, descending }: CatalogueView, start: number, end: number): number[] {
    const { slots } = this.#orderBy(sort);
    const listed: number[] = [];
    for (let step = 0, place = 0; step < slots.length && place < end; step++) {
      const slot = slots[descending ? slots.length - 1 - step : step] ?? 0;
      if (this.#isMatch[slot] === 1 && place++ >= start) listed.push(slot);
    }
    return listed;
  }

  #steadySlots(view: CatalogueView, token: string): number[] {
    const key = viewKey(view) + token;
    if (this.#steady?.key !== key) this.#steady = { key, slots: this.#listed(view, 0, Infinity) };
    return this.#steady.slots;
  }

  #put(slot: number, product: Product): void {
    this.#products[slot] = product;
    this.#texts[slot] = searchText(product);
    this.#statuses[slot] = product.status;
    this.#slotById.set(product.id, slot);
    for (const order of this.#orders.values()) order.place(slot, product);
  }

  #match({ search, status, filters = {} }: CatalogueView): Omit<Matches, 'key'> {
    const tests = testsFor(filters);
    const words = fold(search)
      .split(/\s+/)
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
    const counts = {
      [ProductStatus.Active]: 0,
      [ProductStatus.Archived]: 0,
      [ProductStatus.Unlisted]: 0,
    };

    const { length } = this.#products;
    if (this.#isMatch.length !== length) this.#isMatch = new Uint8Array(length);
    const isMatch = this.#isMatch.fill(0);
    let total = 0;
    // Scanning in slot order reads memory front to back, which is several times faster than in sort order.
    this.#statuses.forEach((own, slot) => {
      const text = this.#texts[slot] ?? null;
      if (text === null || !hasEvery(text, words)) return;
      if (tests.length > 0 && !this.#passes(slot, tests)) return;
      counts[own] += 1;
      if (status !== undefined && own !== status) return;
      isMatch[slot] = 1;
      total += 1;
    });
    return { total, counts };
  }

  #passes(slot: number, tests: readonly Test[]): boolean {
    const product = this.#products[slot];
    return product !== undefined && tests.every((test) => test(product));
  }

  #orderBy(field: SortField): SortOrder {
    const order = this.#orders.get(field) ?? new SortOrder(field, this.#products);
    this.#orders.set(field, order);
    return order;
  }
}
