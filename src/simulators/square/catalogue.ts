import { z } from 'zod';
import { groupBy } from '../../domain/collections.ts';
import { listingTitle, type Shop, type ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';
import { LOCATION_ID, moneyOf, unlessEmpty } from './records.ts';

const price = z.object({ amount: z.int().min(0), currency: z.literal('USD') });

const upsert = z.object({
  type: z.literal('ITEM_VARIATION'),
  id: z.string(),
  version: z.int(),
  item_variation_data: z.looseObject({
    sku: z.string().optional(),
    price_money: price.optional(),
    location_overrides: z
      .array(z.looseObject({ location_id: z.string(), price_money: price.optional() }))
      .optional(),
  }),
});

export const variationIdOf = (listingId: string): string => `VAR-${listingId}`;
const itemIdOf = ({ id, variation }: ShopListing): string => `ITEM-${variation?.of ?? id}`;

/** The shop's listings as Square's items and variations. */
export class SquareCatalogue {
  /** Fields of a variation that differ from a plain one's. A price of our location's own is the listing's. */
  readonly extras = new Map<ShopListing, Record<string, unknown>>();
  readonly #versions = new Map<ShopListing, number>();
  readonly #shop: Shop;

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  find(variationId: string): ShopListing | undefined {
    return this.#shop.listings.get(variationId.replace(/^VAR-/, ''));
  }

  /** What the seller does in Square's dashboard. */
  edit(listing: ShopListing, fields: Record<string, unknown>): void {
    this.extras.set(listing, { ...this.extras.get(listing), ...fields });
    this.#versions.set(listing, this.#versionOf(listing) + 1);
  }

  items(): object[] {
    return [...groupBy(this.#shop.listings.values(), itemIdOf)].map(([id, listings]) => ({
      type: 'ITEM',
      id,
      present_at_all_locations: true,
      item_data: {
        name: listings[0] && listingTitle(listings[0]),
        variations: listings.map((listing) => this.#variation(listing)),
      },
    }));
  }

  object(id: string): object | undefined {
    if (id.startsWith('OPTION-')) return this.#option(id.replace('OPTION-', ''));
    const listing = this.find(id);
    return listing && this.#variation(listing);
  }

  /** There is no partial update: what is not sent is lost. */
  upsert(object: unknown): object {
    const { id, version, item_variation_data: data } = upsert.parse(object);
    const listing = this.find(id);
    if (!listing) throw refusal(404, `Object with id ${id} was not found.`);
    if (version !== this.#versionOf(listing))
      throw refusal(400, 'Object version does not match latest database version.');

    const {
      sku = null,
      price_money,
      location_overrides,
      user_data,
      pricing_type,
      track_inventory,
    } = data;
    const own = location_overrides?.find(
      ({ location_id }) => location_id === LOCATION_ID,
    )?.price_money;
    listing.sku = sku;
    listing.price = (((own ?? price_money)?.amount ?? 0) / 100).toFixed(2);
    this.extras.delete(listing);
    this.edit(listing, {
      location_overrides,
      user_data,
      pricing_type,
      track_inventory,
      ...(own && { price_money }),
    });
    return this.#variation(listing);
  }

  #versionOf(listing: ShopListing): number {
    return this.#versions.get(listing) ?? 1;
  }

  #variation(listing: ShopListing): object {
    const options = Object.entries(listing.variation?.options ?? {});
    return {
      type: 'ITEM_VARIATION',
      id: variationIdOf(listing.id),
      version: this.#versionOf(listing),
      present_at_all_locations: true,
      item_variation_data: {
        item_id: itemIdOf(listing),
        name: options.map(([, value]) => value).join(', ') || 'Regular',
        sku: listing.sku ?? undefined,
        upc: listing.barcode,
        pricing_type: 'FIXED_PRICING',
        price_money: moneyOf(listing.price),
        track_inventory: true,
        item_option_values: unlessEmpty(
          options.map(([name, value]) => ({
            item_option_id: `OPTION-${name}`,
            item_option_value_id: `VALUE-${value}`,
          })),
        ),
        ...this.extras.get(listing),
      },
    };
  }

  #option(name: string): object {
    const values = new Set(
      [...this.#shop.listings.values()].flatMap(({ variation }) => variation?.options[name] ?? []),
    );
    return {
      type: 'ITEM_OPTION',
      id: `OPTION-${name}`,
      item_option_data: {
        name,
        values: [...values].map((value) => ({
          type: 'ITEM_OPTION_VAL',
          id: `VALUE-${value}`,
          item_option_value_data: { name: value },
        })),
      },
    };
  }
}
