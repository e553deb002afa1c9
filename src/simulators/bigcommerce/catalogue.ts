import { z } from 'zod';
import { groupBy } from '../../domain/collections.ts';
import type { Clock } from '../../domain/time.ts';
import { ListingIds } from '../listing-ids.ts';
import type { Shop, ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';

/** What every location but the first holds of each item. */
const STOCK_ELSEWHERE = 100;

const adjustment = z.object({
  items: z
    .array(
      z.strictObject({
        location_id: z.literal(1),
        product_id: z.int().optional(),
        variant_id: z.int().optional(),
        quantity: z.int().min(0),
      }),
    )
    .min(1)
    .max(2000),
});
const prices = z.array(z.strictObject({ id: z.int(), price: z.number().min(0) }));

type Tracking = 'none' | 'product' | 'variant';

/** The shop's listings as products, variants and inventory. Its quantities are those of the first location. */
export class BigCommerceCatalogue {
  readonly locations = ['Warehouse'];
  /** By product. Otherwise one with options is tracked by variant, and any other by product. */
  readonly tracking = new Map<number, Tracking>();
  /** The listings whose price cannot be changed. */
  readonly locked = new Set<ShopListing>();
  /** How long an adjustment waits in the queue. */
  lagMs = 150;

  readonly #shop: Shop;
  readonly #clock: Clock;
  readonly #ids = new ListingIds(100);
  #queue: { listing: ShopListing; quantity: number; dueMs: number }[] = [];

  constructor(shop: Shop, clock: Clock) {
    this.#shop = shop;
    this.#clock = clock;
  }

  idsOf(listing: ShopListing): { product_id: number; variant_id: number } {
    return { product_id: this.#ids.of(listing), variant_id: 5000 + listing.serial };
  }

  products(withVariants: boolean): object[] {
    const all = groupBy(this.#shop.listings.values(), (listing) => this.#ids.of(listing));
    return [...all].flatMap(([id, [first, ...others]]) => {
      if (!first) return [];
      const price = Number(first.price);
      const variants = [first, ...others].map((listing) => ({
        id: this.idsOf(listing).variant_id,
        product_id: id,
        sku: listing.sku ?? '',
        upc: listing.barcode ?? '',
        price: listing.price === first.price ? null : Number(listing.price),
        inventory_level: listing.quantity + STOCK_ELSEWHERE * (this.locations.length - 1),
        option_values: Object.entries(listing.variation?.options ?? {}).map(
          ([option_display_name, label]) => ({ option_display_name, label }),
        ),
      }));
      const name = first.variation?.of ?? first.title;
      const inventory_tracking = this.#trackingOf(first);
      return {
        id,
        name,
        type: 'physical',
        price,
        inventory_tracking,
        ...(withVariants && { variants }),
      };
    });
  }

  items(productIds: number[] | undefined): object[] {
    return [...this.#shop.listings.values()]
      .filter((listing) => this.#trackingOf(listing) !== 'none')
      .filter((listing) => productIds?.includes(this.#ids.of(listing)) ?? true)
      .map((listing) => ({
        identity: { sku: listing.sku ?? '', ...this.idsOf(listing) },
        locations: this.locations.map((location_name, index) => {
          const onHand = index === 0 ? listing.quantity : STOCK_ELSEWHERE;
          return {
            location_id: index + 1,
            location_name,
            available_to_sell: onHand,
            total_inventory_onhand: onHand,
          };
        }),
      }));
  }

  /** One faulty item fails them all. */
  queueAdjustment(body: unknown): void {
    const dueMs = this.#clock().getTime() + this.lagMs;
    const queued = adjustment.parse(body).items.map(({ product_id, variant_id, quantity }) => {
      const named = variant_id === undefined ? 'product' : 'variant';
      const listing = this.#find(named, variant_id ?? product_id);
      if (!listing) throw refusal(422, `The ${named} was not found.`);
      if (this.#trackingOf(listing) !== named)
        throw refusal(422, `The item is not tracked by ${named}.`);
      return { listing, quantity, dueMs };
    });
    this.#queue.push(...queued);
  }

  /** Adjustments that wait together are applied in no certain order. Here it is the worst one. */
  applyDueAdjustments(): void {
    const nowMs = this.#clock().getTime();
    const due = this.#queue.filter(({ dueMs }) => dueMs <= nowMs);
    this.#queue = this.#queue.filter((each) => !due.includes(each));
    for (const { listing, quantity } of due.reverse()) listing.quantity = quantity;
  }

  /** Gives the records that changed, and how many did not. Variants change all together or not at all. */
  setPrices(named: 'product' | 'variant', body: unknown): { changed: object[]; failed: number } {
    const asked = prices.parse(body);
    if (asked.length > (named === 'product' ? 10 : 50))
      throw refusal(413, 'The request payload is too large.');
    const possible = asked.flatMap((change) => {
      const listing = this.#find(named, change.id);
      return listing && !this.locked.has(listing) ? { listing, change } : [];
    });
    const failed = asked.length - possible.length;
    if (failed > 0 && named === 'variant') return { changed: [], failed };
    for (const { listing, change } of possible) listing.price = change.price.toFixed(2);
    return { changed: possible.map(({ change }) => change), failed };
  }

  #trackingOf(listing: ShopListing): Tracking {
    return this.tracking.get(this.#ids.of(listing)) ?? (listing.variation ? 'variant' : 'product');
  }

  #find(named: 'product' | 'variant', id: number | undefined): ShopListing | undefined {
    return [...this.#shop.listings.values()].find(
      (listing) => this.idsOf(listing)[`${named}_id`] === id,
    );
  }
}
