import { z } from 'zod';
import type { Clock } from '../../domain/time.ts';
import type { Shop, ShopListing, ShopOrder } from '../shop.ts';
import { refusal } from '../simulator.ts';
import { variationIdOf } from './catalogue.ts';
import { LOCATION_ID, moneyOf } from './records.ts';

/** By the shop's status: that of the order, and that of its fulfilment. A counter sale has none. */
const STATES: Partial<Record<string, [order: string, fulfilment?: string]>> = {
  draft: ['DRAFT', 'PROPOSED'],
  pending: ['OPEN', 'PROPOSED'],
  paid: ['OPEN', 'PROPOSED'],
  packed: ['OPEN', 'PREPARED'],
  failed: ['OPEN', 'FAILED'],
  shipped: ['COMPLETED', 'COMPLETED'],
  cancelled: ['CANCELED', 'CANCELED'],
  handed_over: ['COMPLETED'],
};

const update = z.object({
  location_id: z.literal(LOCATION_ID),
  version: z.int(),
  fulfillments: z.tuple([
    z.object({
      uid: z.literal('F1'),
      state: z.literal('COMPLETED'),
      shipment_details: z
        .object({ tracking_number: z.string(), carrier: z.string().optional() })
        .optional(),
    }),
  ]),
});

interface OrderRecord {
  id: string;
  updated_at: string;
  [field: string]: unknown;
}

/** Each change of an order gives it a higher version. */
const versionOf = ({ created_at, updated_at }: ShopOrder): number =>
  1 + Date.parse(updated_at) - Date.parse(created_at);

/** The shop's orders as Square has them, and the orders that hold their returns. */
export class SquareOrders {
  /** The ids of orders that were not made through the API, and so have no version. */
  readonly fromOtherApps = new Set<string>();
  readonly #returns: OrderRecord[] = [];
  readonly #shop: Shop;
  readonly #clock: Clock;

  constructor(shop: Shop, clock: Clock) {
    this.#shop = shop;
    this.#clock = clock;
  }

  /** An order that nobody has paid for yet, and which so takes no stock. */
  bill(listing: ShopListing, quantity: number): void {
    this.#shop.sell({ items: [{ listingId: listing.id, quantity }], status: 'pending' });
    listing.quantity += quantity;
  }

  /** A buyer gives back units of an order's first line. The order itself does not change. */
  takeBack({ id, lines }: ShopOrder, quantity: number): void {
    const now = this.#clock().toISOString();
    const return_line_items = [{ source_line_item_uid: lines[0]?.id, quantity: String(quantity) }];
    this.#returns.push({
      id: `RETURN-${this.#returns.length + 1}`,
      location_id: LOCATION_ID,
      state: 'COMPLETED',
      created_at: now,
      updated_at: now,
      returns: [{ source_order_id: id, return_line_items }],
    });
  }

  /** The least recently changed first. */
  all(): OrderRecord[] {
    const sales = [...this.#shop.orders.values()].map((order) => this.#record(order));
    return [...sales, ...this.#returns].sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
  }

  one(id: string): OrderRecord {
    const order = this.#shop.orders.get(id);
    if (!order) throw refusal(404, `Order not found for id ${id}.`);
    return this.#record(order);
  }

  update(id: string, body: unknown): OrderRecord {
    const { version, fulfillments } = update.parse(body);
    const current = this.one(id);
    if (current.state !== 'OPEN')
      throw refusal(400, 'A completed or canceled order cannot be updated.');
    if (version !== current.version) throw refusal(400, 'The order version does not match.');
    const details = fulfillments[0].shipment_details;
    const tracking = details ? [{ number: details.tracking_number, carrier: details.carrier }] : [];
    return this.#record(
      this.#shop.change(id, {
        status: 'shipped',
        shipped_at: this.#clock().toISOString(),
        tracking,
      }),
    );
  }

  #record(order: ShopOrder): OrderRecord {
    const { id, number, status, created_at, updated_at, lines, shipping_paid } = order;
    const [state, fulfilmentState] = STATES[status] ?? ['OPEN', 'RESERVED'];
    return {
      id,
      location_id: LOCATION_ID,
      reference_id: number,
      source: { name: fulfilmentState ? 'Square Online' : 'Point of Sale' },
      state,
      version: this.fromOtherApps.has(id) ? undefined : versionOf(order),
      created_at,
      updated_at,
      closed_at: state === 'COMPLETED' || state === 'CANCELED' ? updated_at : undefined,
      line_items: lines.map(lineOf),
      fulfillments: fulfilmentState && [
        { uid: 'F1', state: fulfilmentState, ...fulfilmentOf(order) },
      ],
      service_charges: shipping_paid
        ? [{ name: 'Shipping', applied_money: moneyOf(shipping_paid) }]
        : undefined,
      net_amount_due_money: moneyOf(status === 'pending' ? (lines[0]?.price ?? 0) : 0),
    };
  }
}

/** Sorts as the search does, and serves as its cursor. */
export function placeOf({ updated_at, id }: OrderRecord): string {
  return `${updated_at}/${id}`;
}

function lineOf({
  id,
  listing_id,
  title,
  price,
  total,
  quantity,
  personalisation,
}: ShopOrder['lines'][number]): object {
  return {
    uid: id,
    name: title,
    note: personalisation,
    quantity: String(quantity),
    ...(listing_id
      ? { item_type: 'ITEM', catalog_object_id: variationIdOf(listing_id) }
      : { item_type: 'CUSTOM_AMOUNT' }),
    base_price_money: moneyOf(price),
    total_money: total ? moneyOf(total) : moneyOf(price, quantity),
    total_tax_money: moneyOf(0),
  };
}

function fulfilmentOf({
  address,
  email,
  pick_up,
  shipped_at,
  shipping_method,
  tracking = [],
}: ShopOrder): object {
  const recipient = {
    display_name: address?.name,
    email_address: email,
    phone_number: address?.phone,
  };
  if (pick_up) return { type: 'PICKUP', pickup_details: { recipient, picked_up_at: shipped_at } };
  const place = address && {
    address_line_1: address.line1,
    address_line_2: address.line2,
    locality: address.city,
    administrative_district_level_1: address.region,
    postal_code: address.postal_code,
    country: address.country,
  };
  const shipment_details = {
    recipient: { ...recipient, address: place },
    shipping_type: shipping_method,
    tracking_number: tracking[0]?.number,
    carrier: tracking[0]?.carrier,
    shipped_at,
  };
  return { type: 'SHIPMENT', shipment_details };
}
