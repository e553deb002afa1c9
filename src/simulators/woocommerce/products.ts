import { z } from 'zod';
import { groupBy } from '../../domain/collections.ts';
import { escapeHtml } from '../../domain/text.ts';
import { ListingIds } from '../listing-ids.ts';
import type { Shop, ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';

const MAX_BATCH = 100;

const batch = z.strictObject({
  update: z.array(
    z.strictObject({
      id: z.int(),
      manage_stock: z.boolean().optional(),
      stock_quantity: z.int().optional(),
      regular_price: z.string().optional(),
    }),
  ),
});
type Change = z.output<typeof batch>['update'][number];

export interface WooRecord {
  id: number;
  [field: string]: unknown;
}

/** The shop's listings as products and variations. */
export class WooProducts {
  /** The store-wide setting. While it is off, a product's quantity is dropped without a word. */
  managesStock = true;
  /** The listings without stock of their own. A variation's may be its product's. */
  readonly unmanaged = new Map<ShopListing, false | 'parent'>();
  /** The listings whose every change fails inside its batch, as a plug-in can make it. */
  readonly locked = new Set<ShopListing>();

  readonly #shop: Shop;
  readonly #ids = new ListingIds(100);

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  idsOf(listing: ShopListing): { product_id: number; variation_id: number } {
    return {
      product_id: this.#ids.of(listing),
      variation_id: listing.variation ? this.#ownId(listing) : 0,
    };
  }

  products(): WooRecord[] {
    const all = groupBy(this.#shop.listings.values(), (listing) => this.#ids.of(listing));
    return [...all].flatMap(([id, [first]]) => {
      if (!first?.variation) return first ? this.#recordOf(first) : [];
      const [name, sku] = [escapeHtml(first.variation.of), `PARENT-${id}`];
      return {
        id,
        name,
        sku,
        type: 'variable',
        regular_price: '',
        manage_stock: false,
        stock_quantity: null,
      };
    });
  }

  variations(productId: number): WooRecord[] {
    return this.#within(productId).map((listing) => this.#recordOf(listing));
  }

  /** Without a product's id it changes simple products. */
  applyBatch(body: unknown, productId?: number): object {
    const { update } = batch.parse(body);
    if (update.length > MAX_BATCH)
      throw refusal(413, `Unable to accept more than ${MAX_BATCH} items for this request.`);
    // PHP writes an empty answer as a list.
    if (update.length === 0) return [];

    const listings = this.#within(productId);
    return {
      update: update.map((change) => {
        const listing = listings.find((each) => this.#ownId(each) === change.id);
        if (listing && !this.locked.has(listing)) return this.#apply(listing, change);
        const message = listing ? 'This product is locked.' : 'Invalid ID.';
        return {
          id: change.id,
          error: { code: 'woocommerce_rest_product_error', message, data: { status: 400 } },
        };
      }),
    };
  }

  #apply(listing: ShopListing, { manage_stock, stock_quantity, regular_price }: Change): WooRecord {
    if (manage_stock === true) this.unmanaged.delete(listing);
    const takesStock =
      !this.unmanaged.has(listing) && (this.managesStock || listing.variation !== undefined);
    if (takesStock) listing.quantity = stock_quantity ?? listing.quantity;
    listing.price = regular_price ?? listing.price;
    return this.#recordOf(listing);
  }

  #within(productId: number | undefined): ShopListing[] {
    return [...this.#shop.listings.values()].filter(
      (listing) => (listing.variation ? this.#ids.of(listing) : undefined) === productId,
    );
  }

  #ownId(listing: ShopListing): number {
    return this.#ids.named(listing.id);
  }

  #recordOf(listing: ShopListing): WooRecord {
    const { sku, title, price, quantity, barcode = '', variation } = listing;
    const manage_stock = this.unmanaged.get(listing) ?? true;
    const common = {
      id: this.#ownId(listing),
      global_unique_id: barcode,
      price,
      regular_price: price,
      manage_stock,
      stock_quantity: manage_stock === false ? null : quantity,
    };
    if (!variation) return { ...common, name: escapeHtml(title), sku: sku ?? '', type: 'simple' };
    const attributes = Object.entries(variation.options).map(([name, option]) => ({
      id: 0,
      name,
      option,
    }));
    return { ...common, sku: sku ?? `PARENT-${this.#ids.of(listing)}`, attributes };
  }
}
