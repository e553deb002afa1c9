import { z } from 'zod';
import { sumOf } from '../../domain/collections.ts';
import { addMs, DAY_MS, later, SECOND_MS, type Clock, type Instant } from '../../domain/time.ts';
import { instant } from '../../domain/wire/scalars.ts';
import type { Shop, ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';
import type { SquareCatalogue } from './catalogue.ts';
import { LOCATION_ID } from './records.ts';

const LISTED_AT = '2025-01-01T00:00:00.000Z';

const batch = z.object({
  ignore_unchanged_counts: z.boolean().default(true),
  changes: z
    .array(
      z.object({
        type: z.literal('PHYSICAL_COUNT'),
        physical_count: z.object({
          catalog_object_id: z.string(),
          location_id: z.literal(LOCATION_ID),
          state: z.literal('IN_STOCK'),
          quantity: z.string().regex(/^\d+$/).transform(Number),
          occurred_at: instant,
        }),
      }),
    )
    .min(1)
    .max(100),
});

/** Stock as Square keeps it: the newest count, less what has sold after the time of that count. */
export class SquareInventory {
  readonly #lastCounts = new Map<ShopListing, { quantity: number; at: Instant }>();
  readonly #shop: Shop;
  readonly #catalogue: SquareCatalogue;
  readonly #clock: Clock;

  constructor(shop: Shop, catalogue: SquareCatalogue, clock: Clock) {
    this.#shop = shop;
    this.#catalogue = catalogue;
    this.#clock = clock;
  }

  /** A variation that has never had stock has no count. */
  counts(variationIds: readonly string[]): object[] {
    return variationIds.flatMap((catalog_object_id) => {
      const listing = this.#catalogue.find(catalog_object_id);
      if (!listing) return [];
      const times = [
        this.#lastCounts.get(listing)?.at ?? LISTED_AT,
        ...this.#salesOf(listing).map(({ at }) => at),
      ];
      const calculated_at = times.reduce(later);
      if (listing.quantity === 0 && calculated_at === LISTED_AT) return [];
      const quantity = String(listing.quantity);
      return {
        catalog_object_id,
        location_id: LOCATION_ID,
        state: 'IN_STOCK',
        quantity,
        calculated_at,
      };
    });
  }

  /** All of the changes are made, or none. */
  change(body: unknown): object[] {
    const { changes, ignore_unchanged_counts } = batch.parse(body);
    const now = this.#clock().toISOString();
    const counted = changes.map(
      ({ physical_count: { catalog_object_id, quantity, occurred_at: at } }) => {
        const listing = this.#catalogue.find(catalog_object_id);
        if (!listing) throw refusal(400, `Object with id ${catalog_object_id} was not found.`);
        if (at > addMs(now, SECOND_MS) || at < addMs(now, -DAY_MS))
          throw refusal(400, 'occurred_at must be within the last 24 hours.');
        return { listing, quantity, at };
      },
    );

    for (const { listing, quantity, at } of counted) {
      const last = this.#lastCounts.get(listing);
      if (last && (at < last.at || (ignore_unchanged_counts && quantity === last.quantity)))
        continue;
      const since = this.#salesOf(listing).filter((sale) => sale.at > at);
      listing.quantity = quantity - sumOf(since, (sale) => sale.quantity);
      this.#lastCounts.set(listing, { quantity, at });
    }
    return this.counts(changes.map(({ physical_count }) => physical_count.catalog_object_id));
  }

  #salesOf({ id }: ShopListing): { quantity: number; at: Instant }[] {
    return [...this.#shop.orders.values()].flatMap(({ lines, created_at }) =>
      lines
        .filter(({ listing_id }) => listing_id === id)
        .map(({ quantity }) => ({ quantity, at: created_at })),
    );
  }
}
