import { z } from 'zod';
import type { Clock } from '../../domain/time.ts';
import { listingTitle, retitle, type Shop, type ShopListing } from '../shop.ts';

const PROCESSING_MS = 5000;
const READ_AS: Partial<Record<string, string>> = {
  link: 'url',
  image_link: 'image_url',
  mpn: 'manufacturer_part_number',
};

const data = z
  .object({
    id: z.string(),
    title: z.string().optional(),
    quantity_to_sell_on_facebook: z.int().min(0).optional(),
    availability: z.enum(['in stock', 'out of stock']).optional(),
    price: z.string().optional(),
  })
  .catchall(z.string());
type Data = z.output<typeof data>;

export const batchRequest = z.strictObject({
  item_type: z.literal('PRODUCT_ITEM'),
  allow_upsert: z.boolean().default(true),
  requests: z
    .array(z.strictObject({ method: z.literal('UPDATE'), data }))
    .min(1)
    .max(5000),
});

interface Batch {
  items: Data[];
  mayCreate: boolean;
  readyAtMs: number;
  /** Present once it is finished. */
  errors?: { id: string; message: string }[];
}

/** The shop's listings as a catalogue has them, each under its SKU as the retailer id. */
export class MetaCatalogue {
  /** While set, no batch is finished. */
  isStalled = false;
  readonly #fields = new Map<ShopListing, Record<string, string>>();
  readonly #batches: Batch[] = [];
  readonly #shop: Shop;
  readonly #clock: Clock;

  constructor(shop: Shop, clock: Clock) {
    this.#shop = shop;
    this.#clock = clock;
  }

  /** Its fields besides its title, quantity and price, by the names that they are read under. */
  fieldsOf(listing: ShopListing): Record<string, string> {
    const [color] = Object.values(listing.variation?.options ?? {});
    const fields = this.#fields.get(listing) ?? {
      description: 'Made in small batches.',
      url: `https://shop.example/${listing.serial}`,
      image_url: `https://shop.example/${listing.serial}.jpg`,
      brand: 'Fern & Ridge',
      condition: 'new',
      ...(color && { color }),
    };
    this.#fields.set(listing, fields);
    return fields;
  }

  itemOf(listing: ShopListing): Record<string, unknown> {
    const { serial, sku, id, price, quantity, barcode, variation, isHidden } = listing;
    const fields = this.fieldsOf(listing);
    const unbranded = {
      title: 'Missing brand',
      description: 'Add a brand.',
      error_priority: 'HIGH',
    };
    return {
      // Too long for a number to hold.
      id: `2400000000000000${serial}`,
      retailer_id: sku ?? id,
      retailer_product_group_id: variation?.of ?? sku,
      name: listingTitle(listing),
      price: Number(price).toLocaleString('en-US', { style: 'currency', currency: 'USD' }),
      currency: 'USD',
      availability: isHidden ? 'out of stock' : 'in stock',
      quantity_to_sell_on_facebook: quantity,
      gtin: barcode,
      errors: fields.brand ? undefined : [unbranded],
      ...fields,
    };
  }

  /** A price of the wrong form is refused at once. All else is decided later. */
  submit({ requests, allow_upsert }: z.output<typeof batchRequest>): object {
    const isWellFormed = ({ price = '1.00 USD' }: Data): boolean => /^\d+\.\d\d USD$/.test(price);
    const all = requests.map((request) => request.data);
    const items = all.filter(isWellFormed);
    const readyAtMs = this.#clock().getTime() + PROCESSING_MS;
    const handle = this.#batches.push({ items, mayCreate: allow_upsert, readyAtMs }) - 1;
    return {
      handles: items.length > 0 ? [`Ac${handle}`] : undefined,
      validation_status: all
        .filter((each) => !isWellFormed(each))
        .map(({ id }) => ({ retailer_id: id, errors: [{ message: 'The price is not valid.' }] })),
    };
  }

  statusOf(handle: string): object | undefined {
    const batch = this.#batches[Number(handle.slice('Ac'.length))];
    const { errors = [] } = batch ?? {};
    return (
      batch && {
        handle,
        status: batch.errors ? 'finished' : 'started',
        errors_total_count: errors.length,
        errors: errors.slice(0, 1),
        ids_of_invalid_requests: errors.map(({ id }) => id),
      }
    );
  }

  /** Finishes the batches whose time has come. */
  catchUp(): void {
    if (this.isStalled) return;
    for (const batch of this.#batches) {
      if (batch.errors || batch.readyAtMs > this.#clock().getTime()) continue;
      batch.errors = batch.items.flatMap((item) => {
        const message = this.#apply(item, batch.mayCreate);
        return message === undefined ? [] : { id: item.id, message };
      });
    }
  }

  /** Gives the reason if it is refused. */
  #apply(item: Data, mayCreate: boolean): string | undefined {
    const {
      id,
      title,
      quantity_to_sell_on_facebook: quantity,
      availability,
      price,
      ...rest
    } = item;
    const listing =
      [...this.#shop.listings.values()].find((each) => (each.sku ?? each.id) === id) ??
      (mayCreate ? this.#shop.list({ sku: id, title: '', price: '0.00', quantity: 0 }) : undefined);
    if (!listing) return 'No item has this retailer ID.';
    if (rest.image_link?.endsWith('.gif')) return 'The image must be a JPEG or a PNG.';

    if (title !== undefined) retitle([listing], title);
    if (availability) listing.isHidden = availability === 'out of stock';
    listing.quantity = quantity ?? listing.quantity;
    listing.price = price?.split(' ')[0] ?? listing.price;
    for (const [name, value] of Object.entries(rest))
      this.fieldsOf(listing)[READ_AS[name] ?? name] = value;
    return undefined;
  }
}
