import { decodeHTML } from 'entities';
import { formatMoney } from '../../domain/money.ts';
import { escapeHtml } from '../../domain/text.ts';
import { addMs, HOUR_MS, type Clock, type Instant } from '../../domain/time.ts';
import { amountsOf, lineIdOf, namesOf } from '../order-parts.ts';
import type { Sale, Shop, ShopOrder } from '../shop.ts';
import type { WooProducts, WooRecord } from './products.ts';

/** The store keeps Pacific time. */
export const ZONE_OFFSET_MS = -8 * HOUR_MS;

/** The shop's `pending` has taken its stock, as `on-hold` has. Any other word is passed on as it is. */
const STATUSES: Partial<Record<string, string>> = {
  paid: 'processing',
  pending: 'on-hold',
  unpaid: 'pending',
  shipped: 'completed',
  returned: 'refunded',
};

export const statusOf = ({ status }: ShopOrder): string => STATUSES[status] ?? status;
const withoutZone = (instant: Instant): string => instant.slice(0, 19);

/** The shop's orders with their notes and refunds. */
export class WooOrders {
  readonly #shop: Shop;
  readonly #products: WooProducts;
  readonly #clock: Clock;
  readonly #notes = new Map<string, WooRecord[]>();
  readonly #refunds = new Map<string, WooRecord[]>();

  constructor(shop: Shop, products: WooProducts, clock: Clock) {
    this.#shop = shop;
    this.#products = products;
    this.#clock = clock;
  }

  /** An order that awaits its payment, and has taken no stock yet. */
  checkOut(sale: Sale): ShopOrder {
    const order = this.#shop.sell({ ...sale, status: 'unpaid' });
    this.#moveStock(order, 1);
    return order;
  }

  pay(order: ShopOrder): void {
    this.#moveStock(order, -1);
    this.#shop.change(order.id, { status: 'paid' });
  }

  /** Refunds units of an order's first line. */
  refund(order: ShopOrder, quantity: number): void {
    const meta_data = [{ id: 1, key: '_refunded_item_id', value: String(lineIdOf(order, 0)) }];
    const earlier = this.refundsOf(order);
    const refund = {
      id: earlier.length + 1,
      date_created_gmt: withoutZone(this.#clock().toISOString()),
      line_items: [{ id: 1, quantity: -quantity, meta_data }],
    };
    this.#refunds.set(order.id, [...earlier, refund]);
    this.#shop.change(order.id, {});
  }

  refundsOf({ id }: ShopOrder): WooRecord[] {
    return this.#refunds.get(id) ?? [];
  }

  notesOf({ id }: ShopOrder): WooRecord[] {
    return this.#notes.get(id) ?? [];
  }

  /** The shop's `tracking` is what its buyer has read in notes, repeats included. */
  addNote(order: ShopOrder, note: string, customer_note: boolean): WooRecord {
    const added = { id: this.notesOf(order).length + 1, note, customer_note };
    this.#notes.set(order.id, [...this.notesOf(order), added]);
    const number = /Tracking number: (.+)$/.exec(decodeHTML(note))?.[1];
    if (customer_note && number) order.tracking = [...(order.tracking ?? []), { number }];
    return added;
  }

  recordOf(order: ShopOrder): WooRecord {
    const { address, shipped_at } = order;
    const [first_name, last_name] = namesOf(order);
    const shipping = {
      first_name,
      last_name,
      company: address?.company ?? '',
      address_1: address?.line1 ?? '',
      address_2: address?.line2 ?? '',
      city: address?.city ?? '',
      state: address?.region ?? '',
      postcode: address?.postal_code ?? '',
      country: address?.country ?? '',
    };
    const method_id = order.pick_up ? 'local_pickup' : 'flat_rate';
    return {
      id: Number(order.id),
      number: order.id,
      status: statusOf(order),
      currency: order.currency,
      date_created_gmt: withoutZone(order.created_at),
      date_modified: withoutZone(addMs(order.updated_at, ZONE_OFFSET_MS)),
      date_modified_gmt: withoutZone(order.updated_at),
      date_completed_gmt: shipped_at ? withoutZone(shipped_at) : null,
      billing: {
        ...shipping,
        email: order.email ?? 'buyer@example.com',
        phone: address?.phone ?? '',
      },
      shipping,
      shipping_total: String(order.shipping_paid ?? '0.00'),
      shipping_lines: [{ id: 1, method_id, method_title: order.shipping_method ?? '' }],
      line_items: order.lines.map((line, index) => this.#lineOf(line, lineIdOf(order, index))),
      refunds: this.refundsOf(order).map(({ id }) => ({ id, reason: '' })),
    };
  }

  #lineOf(line: ShopOrder['lines'][number], id: number): object {
    const listing = this.#shop.listings.get(line.listing_id ?? '');
    const { subtotal, total } = amountsOf(line);
    const options = listing?.variation?.options ?? {};
    const choices = {
      ...options,
      ...(line.personalisation && { Engraving: line.personalisation }),
      _reduced_stock: String(line.quantity),
    };
    const name = listing?.variation
      ? `${listing.variation.of} - ${Object.values(options).join(', ')}`
      : (line.title ?? '');
    return {
      id,
      name: escapeHtml(name),
      ...(listing ? this.#products.idsOf(listing) : { product_id: 0, variation_id: 0 }),
      sku: line.sku ?? '',
      quantity: line.quantity,
      subtotal: formatMoney(subtotal),
      total: formatMoney(total),
      price: total / 1000 / line.quantity,
      meta_data: Object.entries(choices).map(([key, value]) => ({
        key,
        value,
        display_key: key,
        display_value: escapeHtml(value),
      })),
    };
  }

  #moveStock({ lines }: ShopOrder, sign: 1 | -1): void {
    for (const { listing_id, quantity } of lines) {
      const listing = this.#shop.listings.get(listing_id ?? '');
      if (listing) listing.quantity += sign * quantity;
    }
  }
}
