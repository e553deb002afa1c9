import { fold } from '../../domain/natural-order.ts';
import { hasCode } from '../../domain/products/codes.ts';
import { ProductStatus } from '../../domain/products/status.ts';
import type { Product } from '../../domain/wire/product.ts';
import { testsFor } from './filters.ts';
import { SortOrder } from './sort-order.ts';
import { viewKey, type CataloguePage, type CatalogueView, type SortField } from './view.ts';

/** Beyond this many changes at once, sorting afresh is quicker than moving each into place. */
const MAX_INCREMENTAL_CHANGES = 2000;

interface Matches {
  key: string;
  slots: number[];
  counts: CataloguePage['counts'];
}

function searchText({ sku, title, detail }: Product): string {
  return fold(
    `${sku}\n${title}\n${detail.location ?? ''}\n${detail.brand ?? ''}\n${detail.barcodes?.join('\n') ?? ''}`,
  );
}

/** Every product in memory, searched by a plain scan. A product keeps its slot for as long as the index lives. */
export class CatalogueIndex {
  readonly #products: Product[] = [];
  /** Null for a deleted product. */
  readonly #texts: (string | null)[] = [];
  readonly #slotById = new Map<number, number>();
  readonly #orders = new Map<SortField, SortOrder>();
  /** Scrolling asks for the same view again and again. */
  #lastMatches: Matches | undefined;
  /** Unlike the last matches, these outlive changes to the products. */
  #steadyMatches: Matches | undefined;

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
    const { slots, counts } = this.#matchesOf(view);
    const rows = slots.slice(start, end).flatMap((slot) => this.#products[slot] ?? []);
    return { view, total: slots.length, start, rows, counts };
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
    if (view.steady === undefined) return this.#lastMatches;

    const steadyKey = key + view.steady;
    if (this.#steadyMatches?.key !== steadyKey)
      this.#steadyMatches = { ...this.#lastMatches, key: steadyKey };
    return { ...this.#lastMatches, slots: this.#steadyMatches.slots };
  }

  #put(slot: number, product: Product): void {
    this.#products[slot] = product;
    this.#texts[slot] = searchText(product);
    this.#slotById.set(product.id, slot);
    for (const order of this.#orders.values()) order.place(slot, product);
  }

  #match({ search, status, filters = {}, sort, descending }: CatalogueView): Omit<Matches, 'key'> {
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

    // Scanning in slot order reads memory front to back, which is several times faster than in sort order.
    const matching = new Uint8Array(this.#products.length);
    this.#texts.forEach((text, slot) => {
      if (text === null || !words.every((word) => text.includes(word))) return;
      const product = this.#products[slot];
      if (!product || !tests.every((test) => test(product))) return;
      counts[product.status] += 1;
      if (status === undefined || product.status === status) matching[slot] = 1;
    });

    const slots = this.#orderBy(sort).slots.filter((slot) => matching[slot] === 1);
    return { slots: descending ? slots.reverse() : slots, counts };
  }

  #orderBy(field: SortField): SortOrder {
    const order = this.#orders.get(field) ?? new SortOrder(field, this.#products);
    this.#orders.set(field, order);
    return order;
  }
}
