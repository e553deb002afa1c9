import { groupBy, sumOf, unique } from '../collections.ts';
import { naturalKey } from '../natural-order.ts';
import { isOpen } from '../orders/status.ts';
import type { Config } from '../wire/config.ts';
import type { Order, OrderLine } from '../wire/order.ts';
import type { Product } from '../wire/product.ts';

/** The products on some orders, and the parts of those that are packs. */
export type Products = ReadonlyMap<number, Product>;

/** So many of one thing to take off a shelf. */
export interface Item {
  /** The same for the same product, whichever line or order it is on. */
  key: string;
  sku: string;
  title: string;
  location: string;
  shipNote: string;
  barcodes: readonly string[];
  quantity: number;
}

/** An order line that goes in the box. */
export interface LineToPack extends Item {
  line: OrderLine;
  /** What one unit holds, if it was sold as a pack. */
  parts: Item[];
}

/** An item, with the lines that ask for it either directly or through a pack. */
export interface GatheredItem<Line extends LineToPack = LineToPack> extends Item {
  sources: { of: Line; quantity: number }[];
}

export type PackingSort = Config['packing_sort'];

function itemOf({ id, sku, title, detail }: Product, quantity: number): Item {
  const { location = '', shipNote = '', barcodes = [] } = detail;
  return { key: `product:${id}`, sku, title, location, shipNote, barcodes, quantity };
}

function unlinkedItem({ id, sku, title }: OrderLine, quantity: number): Item {
  const unknown = { location: '', shipNote: '', barcodes: [] };
  return { ...unknown, key: `line:${id}`, sku: sku ?? '', title, quantity };
}

function partsOf({ parts = [] }: OrderLine, products: Products): Item[] {
  return parts.flatMap(({ product_id, quantity }) => {
    const part = products.get(product_id);
    return part && !part.detail.isVirtual ? itemOf(part, quantity) : [];
  });
}

/** What is left to send. For an order that has left, it is what was sent, so that a slip can be reprinted. */
export function linesToPack(order: Order, products: Products): LineToPack[] {
  return order.lines.flatMap((line) => {
    const quantity = line.quantity - line.cancelled - (isOpen(order.status) ? line.shipped : 0);
    const product = products.get(line.product_id ?? 0);
    if (quantity <= 0 || line.virtual || product?.detail.isVirtual) return [];
    return product
      ? { ...itemOf(product, quantity), line, parts: partsOf(line, products) }
      : { ...unlinkedItem(line, quantity), line, parts: [] };
  });
}

/** Opens the packs, and adds up each product. */
export function gather<Line extends LineToPack>(lines: readonly Line[]): GatheredItem<Line>[] {
  const needs = lines.flatMap((of) =>
    of.parts.length === 0
      ? { item: of, of, quantity: of.quantity }
      : of.parts.map((item) => ({ item, of, quantity: item.quantity * of.quantity })),
  );
  return [...groupBy(needs, ({ item }) => item.key).values()].flatMap((same) => {
    if (!same[0]) return [];
    const { key, sku, title, location, shipNote, barcodes } = same[0].item;
    const sources = same.map(({ of, quantity }) => ({ of, quantity }));
    const quantity = sumOf(sources, (source) => source.quantity);
    return { key, sku, title, location, shipNote, barcodes, quantity, sources };
  });
}

/** An item's own ship note, and those of the packs that it is part of. */
export function shipNotesOf({ shipNote, sources }: GatheredItem): string[] {
  return unique([shipNote, ...sources.map(({ of }) => of.shipNote)]).filter(Boolean);
}

/** A pack with no place of its own is found where its first part is. */
function placeOf(item: Item | LineToPack): string {
  if (item.location !== '' || !('parts' in item)) return item.location;
  return sortItems(item.parts, 'location')[0]?.location ?? '';
}

function compareNaturally(a: string, b: string): number {
  if (a === '' || b === '') return Number(a === '') - Number(b === '');
  const [first, second] = [naturalKey(a), naturalKey(b)];
  return Number(first > second) - Number(first < second);
}

/** A2 comes before A10, and a blank comes last. */
export function sortItems<Sorted extends Item>(
  items: readonly Sorted[],
  sort: PackingSort,
): Sorted[] {
  if (sort === 'line') return [...items];
  const valueOf = (item: Item): string => (sort === 'location' ? placeOf(item) : item[sort]);
  return items.toSorted(
    (a, b) => compareNaturally(valueOf(a), valueOf(b)) || compareNaturally(a.sku, b.sku),
  );
}

export type PickItem = GatheredItem<LineToPack & { order: Order }>;

/** One walk through the shelves for all these orders. */
export function pickList(orders: readonly Order[], products: Products): PickItem[] {
  const lines = orders.flatMap((order) =>
    linesToPack(order, products).map((line) => ({ ...line, order })),
  );
  return sortItems(gather(lines), 'location');
}
