import type { z } from 'zod';
import type { Clock } from '../domain/time.ts';
import type * as protocol from '../server/connectors/oblivia/protocol.ts';

export interface ShopListing {
  id: string;
  sku: string | null;
  title: string;
  price: string;
  quantity: number;
  /** Counts from 1, for platforms whose ids are numbers. */
  serial: number;
  barcode?: string;
  /** The variations that name the same title are one listing to a buyer. `title` is set once that is renamed. */
  variation?: { of: string; title?: string; options: Record<string, string> };
  /** Taken off sale, whatever its quantity. */
  isHidden?: boolean;
}

/** The title of the listing that a buyer sees. */
export function listingTitle({ title, variation }: ShopListing): string {
  return variation?.title ?? variation?.of ?? title;
}

export function retitle(variations: readonly ShopListing[], title: string): void {
  for (const listing of variations) (listing.variation ?? listing).title = title;
}

/** Oblivia's terms are plain enough to stand for every platform's. */
export type ShopOrder = z.input<typeof protocol.order>;

export interface Sale extends Partial<Omit<ShopOrder, 'lines'>> {
  items: { listingId: string; quantity: number }[];
}

export const BUYER = {
  name: 'Avery Sample',
  line1: '12 Example Street',
  city: 'Portland',
  region: 'OR',
  postal_code: '97201',
  country: 'US',
};

/** The state of a storefront, and what its customers and its owner can do to it. No HTTP. */
export class Shop {
  readonly listings = new Map<string, ShopListing>();
  readonly orders = new Map<string, ShopOrder>();
  readonly #clock: Clock;
  readonly #numberPrefix: string;
  #listed = 0;
  #sold = 0;
  onOrderChange: (order: ShopOrder) => void = () => undefined;

  constructor(clock: Clock, numberPrefix = '#') {
    this.#clock = clock;
    this.#numberPrefix = numberPrefix;
  }

  list(listing: Omit<ShopListing, 'id' | 'serial'> & { id?: string }): ShopListing {
    const serial = ++this.#listed;
    const stored = { ...listing, serial, id: listing.id ?? `listing-${serial}` };
    this.listings.set(stored.id, stored);
    return stored;
  }

  /** How many a buyer could order. */
  onSale({ quantity, isHidden }: ShopListing): number {
    return isHidden ? 0 : quantity;
  }

  /** The orders changed at or after this time, the earliest first. Platforms often count in whole seconds. */
  ordersChangedSince(sinceMs: number): ShopOrder[] {
    const secondOf = ({ updated_at }: ShopOrder): number =>
      Math.floor(Date.parse(updated_at) / 1000);
    return [...this.orders.values()]
      .filter((order) => secondOf(order) * 1000 >= sinceMs)
      .sort((a, b) => secondOf(a) - secondOf(b));
  }

  /** Like a real shop, it takes the units off its own figure, and sells even if that goes below zero. */
  sell({ items, ...details }: Sale): ShopOrder {
    const now = this.#clock().toISOString();
    const serial = 1001 + this.#sold++;
    const lines = items.map(({ listingId, quantity }, index) => {
      const listing = this.listings.get(listingId);
      if (!listing) throw new Error(`The shop has no listing ${listingId}.`);
      listing.quantity -= quantity;
      return {
        id: String(index + 1),
        listing_id: listingId,
        sku: listing.sku,
        title: listing.title,
        price: listing.price,
        quantity,
      };
    });

    return this.#save({
      id: String(serial),
      number: `${this.#numberPrefix}${serial}`,
      status: 'paid',
      currency: 'USD',
      created_at: now,
      updated_at: details.created_at ?? now,
      address: BUYER,
      shipping_method: 'Standard',
      lines,
      ...details,
    });
  }

  /** Changes an order. Cancelling one that has not shipped puts its units back on sale. */
  change(id: string, changes: Partial<ShopOrder>): ShopOrder {
    const order = this.orders.get(id);
    if (!order) throw new Error(`The shop has no order ${id}.`);
    if (changes.status === 'cancelled' && order.status !== 'cancelled' && !order.shipped_at) {
      for (const line of order.lines) {
        const listing = this.listings.get(line.listing_id ?? '');
        if (listing) listing.quantity += line.quantity;
      }
    }
    return this.#save({ ...order, updated_at: this.#clock().toISOString(), ...changes });
  }

  #save(order: ShopOrder): ShopOrder {
    this.orders.set(order.id, order);
    this.onOrderChange(order);
    return order;
  }
}
