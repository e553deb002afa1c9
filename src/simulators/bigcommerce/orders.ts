import { US } from 'country-region-data';
import { z } from 'zod';
import { sumOf } from '../../domain/collections.ts';
import type { Clock, Instant } from '../../domain/time.ts';
import { amountsOf, discountOn, lineIdOf, namesOf } from '../order-parts.ts';
import type { Shop, ShopOrder } from '../shop.ts';
import { refusal } from '../simulator.ts';
import type { BigCommerceCatalogue } from './catalogue.ts';

/** Any other status of the shop's is BigCommerce's own number. */
const STATUS_IDS: Partial<Record<string, number>> = {
  pending: 7,
  paid: 11,
  shipped: 2,
  cancelled: 5,
  returned: 4,
  partially_returned: 14,
};

const parcelFields = z
  .strictObject({
    tracking_number: z.string().max(50),
    shipping_provider: z.enum(['', 'usps', 'ups', 'fedex', 'canadapost', 'auspost', 'royalmail']),
    tracking_carrier: z.string().regex(/^[a-z-]+$/),
    shipping_method: z.string(),
    comments: z.string(),
  })
  .partial();
const newParcel = parcelFields.extend({
  order_address_id: z.int(),
  items: z.array(z.strictObject({ order_product_id: z.int(), quantity: z.int().min(1) })).min(1),
});
type Parcel = z.output<typeof newParcel> & { id: number };
type Line = ShopOrder['lines'][number];

const mailDate = (instant: Instant): string =>
  new Date(instant).toUTCString().replace('GMT', '+0000');
const stateName = (code: string): string => US[2].find(([, each]) => each === code)?.[0] ?? code;
const fourPlaces = (amount: string | number): string => Number(amount).toFixed(4);

/** The shop's orders in the terms of v2. A line's cancelled units are its refunded ones. */
export class BigCommerceOrders {
  /** The orders whose lines each go to an address of their own. */
  readonly split = new Set<string>();

  readonly #shop: Shop;
  readonly #catalogue: BigCommerceCatalogue;
  readonly #clock: Clock;
  readonly #parcels = new Map<string, Parcel[]>();

  constructor(shop: Shop, catalogue: BigCommerceCatalogue, clock: Clock) {
    this.#shop = shop;
    this.#catalogue = catalogue;
    this.#clock = clock;
  }

  recordOf(order: ShopOrder, withConsignments: boolean): object {
    const lines = this.linesOf(order);
    const link = {
      url: `https://api.bigcommerce.com/v2/orders/${order.id}/consignments`,
      resource: 'consignments',
    };
    return {
      id: Number(order.id),
      status_id: STATUS_IDS[order.status] ?? Number(order.status),
      date_created: mailDate(order.created_at),
      date_modified: mailDate(order.updated_at),
      date_shipped: order.shipped_at ? mailDate(order.shipped_at) : '',
      is_deleted: false,
      order_is_digital: order.lines.every(({ digital }) => digital),
      currency_code: order.currency,
      default_currency_code: order.currency,
      shipping_cost_ex_tax: fourPlaces(order.shipping_paid ?? 0),
      items_total: sumOf(lines, ({ quantity }) => quantity),
      items_shipped: sumOf(lines, ({ quantity_shipped }) => quantity_shipped),
      billing_address: { zip: '97201', email: order.email ?? 'buyer@example.com' },
      consignments: withConsignments ? this.#consignmentsOf(order) : link,
    };
  }

  linesOf(order: ShopOrder): {
    id: number;
    type: string;
    order_address_id: number;
    quantity: number;
    quantity_shipped: number;
  }[] {
    return order.lines.map((line, index) => {
      const listing = this.#shop.listings.get(line.listing_id ?? '');
      const choices = {
        ...listing?.variation?.options,
        ...(line.personalisation && { Engraving: line.personalisation }),
      };
      return {
        id: lineIdOf(order, index),
        ...(listing ? this.#catalogue.idsOf(listing) : { product_id: 0, variant_id: 0 }),
        order_address_id: this.#addressIdOf(order, line, index),
        order_pickup_method_id: order.pick_up ? 1 : 0,
        name: listing?.variation?.of ?? line.title ?? '',
        sku: line.sku ?? '',
        type: line.digital ? 'digital' : 'physical',
        quantity: line.quantity,
        quantity_shipped: line.shipped_quantity ?? 0,
        quantity_refunded: line.cancelled_quantity ?? 0,
        price_ex_tax: fourPlaces(line.price),
        total_ex_tax: fourPlaces(amountsOf(line).subtotal / 1000),
        applied_discounts: line.total ? [{ amount: fourPlaces(discountOn(line) / 1000) }] : [],
        wrapping_message: order.gift_message ?? '',
        product_options: Object.entries(choices).map(([display_name, display_value]) => ({
          display_name,
          display_value,
        })),
      };
    });
  }

  addressesOf(order: ShopOrder): { id: number }[] {
    const { address } = order;
    const [first_name, last_name] = namesOf(order);
    const ids = new Set(this.linesOf(order).map(({ order_address_id }) => order_address_id));
    ids.delete(0);
    return Array.from(ids, (id) => ({
      id,
      first_name,
      last_name,
      street_1: address?.line1 ?? '',
      street_2: address?.line2 ?? '',
      city: address?.city ?? '',
      state: stateName(address?.region ?? ''),
      zip: address?.postal_code ?? '',
      country_iso2: address?.country ?? '',
      shipping_method: order.shipping_method ?? '',
    }));
  }

  parcelsOf({ id }: ShopOrder): Parcel[] {
    return this.#parcels.get(id) ?? [];
  }

  ship(order: ShopOrder, body: unknown): Parcel {
    const parcel = { ...newParcel.parse(body), id: this.parcelsOf(order).length + 1 };
    const shipped = parcel.items.map(({ order_product_id, quantity }) => {
      const index = order_product_id - lineIdOf(order, 0);
      const line = order.lines[index];
      if (
        !line ||
        this.#addressIdOf(order, line, index) !== parcel.order_address_id ||
        parcel.order_address_id === 0
      )
        throw refusal(400, "The field 'order_address_id' is invalid.");
      if (quantity > unshipped(line)) throw refusal(400, "The field 'quantity' is invalid.");
      return { line, quantity };
    });
    for (const { line, quantity } of shipped)
      line.shipped_quantity = (line.shipped_quantity ?? 0) + quantity;
    this.#parcels.set(order.id, [...this.parcelsOf(order), parcel]);

    const isWhole = order.lines.every((line) => unshipped(line) === 0);
    const progress = isWhole
      ? { status: 'shipped', shipped_at: this.#clock().toISOString() }
      : { status: '3' };
    this.#shop.change(order.id, { ...progress, tracking: this.#trackingOf(order) });
    return parcel;
  }

  amend(order: ShopOrder, parcelId: number, body: unknown): Parcel {
    const parcel = this.parcelsOf(order).find(({ id }) => id === parcelId);
    if (!parcel) throw refusal(404, 'The requested resource was not found.');
    Object.assign(parcel, parcelFields.parse(body));
    this.#shop.change(order.id, { tracking: this.#trackingOf(order) });
    return parcel;
  }

  #trackingOf(order: ShopOrder): ShopOrder['tracking'] {
    return this.parcelsOf(order).flatMap(({ tracking_number: number }) =>
      number ? { number } : [],
    );
  }

  #addressIdOf(order: ShopOrder, { digital }: Line, index: number): number {
    if (digital === true || order.pick_up === true) return 0;
    return Number(order.id) * 10 + (this.split.has(order.id) ? index : 0);
  }

  #consignmentsOf(order: ShopOrder): object {
    const lines = this.linesOf(order);
    const unaddressed = (type: string): object[] => {
      const line_items = lines.filter((line) => line.order_address_id === 0 && line.type === type);
      return line_items.length > 0 ? [{ line_items }] : [];
    };
    const shipping = this.addressesOf(order).map((address) => ({
      ...address,
      line_items: lines.filter(({ order_address_id }) => order_address_id === address.id),
    }));
    return { shipping, pickups: unaddressed('physical'), downloads: unaddressed('digital') };
  }
}

function unshipped({
  digital,
  quantity,
  shipped_quantity = 0,
  cancelled_quantity = 0,
}: Line): number {
  return digital ? 0 : Math.max(0, quantity - shipped_quantity - cancelled_quantity);
}
