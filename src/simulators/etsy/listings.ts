import { z } from 'zod';
import { groupBy } from '../../domain/collections.ts';
import { parseMoney } from '../../domain/money.ts';
import { escapeHtml } from '../../domain/text.ts';
import { ListingIds } from '../listing-ids.ts';
import { listingTitle, type Shop, type ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';

const FIRST_ID = 5000;
const FIRST_PROPERTY = 513;

export function etsyMoney(amount: string | number): object {
  return { amount: (parseMoney(amount) ?? 0) / 10, divisor: 100, currency_code: 'USD' };
}

// Strict, because Etsy refuses the keys that it sets itself.
const update = z.object({
  products: z.array(
    z.strictObject({
      sku: z.string().nullish(),
      property_values: z.array(
        z.strictObject({
          property_id: z.int(),
          property_name: z.string().optional(),
          scale_id: z.int().nullish(),
          value_ids: z.array(z.int()),
          values: z.array(z.string()),
        }),
      ),
      offerings: z.tuple([
        z.strictObject({
          price: z.number().min(0.2),
          quantity: z.int().min(0).max(999),
          is_enabled: z.boolean(),
          readiness_state_id: z.int(),
        }),
      ]),
    }),
  ),
  price_on_property: z.array(z.int()).default([]),
  quantity_on_property: z.array(z.int()).default([]),
});

/** The shop's listings as Etsy has them: the variations of one title are one listing. */
export class EtsyListings {
  /** The ids of the listings that are deactivated. */
  readonly inactive = new Set<number>();
  /** The ids of the listings whose variations have one price, or one quantity. */
  readonly shared = { price: new Set<number>(), quantity: new Set<number>() };
  readonly disabled = new Set<ShopListing>();
  readonly #shop: Shop;
  readonly #ids = new ListingIds(FIRST_ID);
  readonly #valueIds = new ListingIds(FIRST_ID);
  /** Rises with every update, and is part of every product id. */
  #updates = 0;

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  idOf(listing: ShopListing): number {
    return this.#ids.of(listing);
  }

  all(): Map<number, ShopListing[]> {
    return groupBy(this.#shop.listings.values(), (listing) => this.idOf(listing));
  }

  variationsOf(id: number): ShopListing[] {
    const variations = this.all().get(id);
    if (!variations) throw refusal(404, `Could not find a Listing with listing_id = ${id}`);
    return variations;
  }

  summary(
    id: number,
    variations: ShopListing[],
  ): { listing_id: number; title: string; state: string } {
    const [first] = variations;
    const isSoldOut = variations.every(({ quantity }) => quantity <= 0);
    const state = this.inactive.has(id) ? 'inactive' : isSoldOut ? 'sold_out' : 'active';
    return { listing_id: id, title: escapeHtml(first ? listingTitle(first) : ''), state };
  }

  propertiesOf({ variation }: ShopListing): {
    property_id: number;
    property_name: string;
    value_ids: number[];
    values: string[];
  }[] {
    return Object.entries(variation?.options ?? {}).map(([property_name, value], index) => ({
      property_id: FIRST_PROPERTY + index,
      property_name,
      scale_id: null,
      scale_name: null,
      value_ids: [this.#valueIds.named(value)],
      values: [escapeHtml(value)],
    }));
  }

  inventory(id: number, variations: ShopListing[]): object {
    const varying = variations
      .slice(0, 1)
      .flatMap((first) => this.propertiesOf(first).map(({ property_id }) => property_id));
    const products = variations.map((listing) => {
      const product_id = this.#updates * 100_000 + listing.serial;
      const offering = {
        offering_id: product_id,
        quantity: Math.max(0, listing.quantity),
        is_enabled: !this.disabled.has(listing),
        is_deleted: false,
        price: etsyMoney(listing.price),
        readiness_state_id: 7,
      };
      return {
        product_id,
        sku: listing.sku ?? '',
        is_deleted: false,
        offerings: [offering],
        property_values: this.propertiesOf(listing),
      };
    });
    return {
      products,
      price_on_property: this.shared.price.has(id) ? [] : varying,
      quantity_on_property: this.shared.quantity.has(id) ? [] : varying,
      sku_on_property: varying,
      readiness_state_on_property: [],
    };
  }

  /** As on Etsy, a variation that is left out is deleted. */
  replaceInventory(id: number, body: unknown): void {
    const variations = this.variationsOf(id);
    const { products, ...variesBy } = update.parse(body);
    const offerings = products.map(({ offerings: [offering] }) => offering);
    if (!offerings.some(({ quantity, is_enabled }) => quantity > 0 && is_enabled))
      throw refusal(400, 'One offering must have quantity greater than 0');
    for (const field of ['price', 'quantity'] as const) {
      if (
        variesBy[`${field}_on_property`].length === 0 &&
        new Set(offerings.map((each) => each[field])).size > 1
      )
        throw refusal(400, `${field} must be consistent across linked products`);
    }

    const keyOf = (properties: { value_ids: number[] }[]): string =>
      properties.map(({ value_ids }) => value_ids).join();
    for (const listing of variations) {
      const sent = products.find(
        ({ property_values }) => keyOf(property_values) === keyOf(this.propertiesOf(listing)),
      );
      if (!sent) {
        this.#shop.listings.delete(listing.id);
        continue;
      }
      const [{ quantity, price, is_enabled }] = sent.offerings;
      Object.assign(listing, {
        quantity,
        price: price.toFixed(2),
        sku: sent.sku?.length ? sent.sku : null,
      });
      this.disabled[is_enabled ? 'delete' : 'add'](listing);
    }
    this.#updates += 1;
    this.#showOrHide(id, variations);
  }

  setState(id: number, state: 'active' | 'inactive'): void {
    const variations = this.variationsOf(id);
    const isSoldOut = this.summary(id, variations).state === 'sold_out';
    if (isSoldOut && state === 'inactive')
      throw refusal(400, 'A sold-out listing cannot be deactivated');
    if (isSoldOut) for (const listing of variations) listing.quantity = 1;
    this.inactive[state === 'active' ? 'delete' : 'add'](id);
    this.#showOrHide(id, variations);
  }

  #showOrHide(id: number, variations: ShopListing[]): void {
    for (const listing of variations)
      listing.isHidden = this.inactive.has(id) || this.disabled.has(listing);
  }
}
