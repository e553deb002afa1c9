import { z } from 'zod';
import type { Clock } from '../../domain/time.ts';
import type { Shop, ShopListing, ShopOrder } from '../shop.ts';
import {
  connectionOf,
  gid,
  idIn,
  levelOf,
  linesOf,
  orderOf,
  productIdOf,
  variantOf,
} from './records.ts';

const after = z.string().nullish();
const trackingInput = z.object({ company: z.string().optional(), numbers: z.array(z.string()) });

/** `changeFromQuantity` may be null but not absent, which Shopify's schema does not say. */
const quantities = z
  .array(
    z.object({
      inventoryItemId: z.string(),
      quantity: z.int(),
      changeFromQuantity: z.int().nullable(),
    }),
  )
  .max(250);

interface UserError {
  field?: string[] | null;
  code?: string;
  message: string;
}

const result = (...userErrors: UserError[]): object => ({ result: { userErrors } });

/** Answers the connector's operations, each by its name. */
export class Operations {
  /** The listings whose quantity Shopify does not track, and those that are not stocked at the location. */
  readonly untracked = new Set<ShopListing>();
  readonly unstocked = new Set<ShopListing>();
  readonly locations = ['Warehouse'];
  readonly subscriptions = new Map<string, string>();
  scopes = [
    'write_products',
    'write_inventory',
    'write_merchant_managed_fulfillment_orders',
    'write_orders',
    'read_locations',
  ];

  readonly #shop: Shop;
  readonly #options: { name: string; pageSize: number; clock: Clock };

  constructor(shop: Shop, options: { name: string; pageSize: number; clock: Clock }) {
    this.#shop = shop;
    this.#options = options;
  }

  readonly byName: Partial<Record<string, (variables: unknown) => object>> = {
    Store: () => ({
      shop: { id: gid('Shop', 1), name: this.#options.name },
      currentAppInstallation: { accessScopes: this.scopes.map((handle) => ({ handle })) },
    }),
    Locations: () => ({
      locations: {
        nodes: this.locations.map((name, index) => ({
          id: gid('Location', index + 1),
          name,
          fulfillsOnlineOrders: true,
        })),
      },
    }),
    Variants: (variables) => ({
      productVariants: connectionOf(
        [...this.#shop.listings.values()],
        this.#page(variables, 100),
        (listing) => variantOf(listing, !this.untracked.has(listing), !this.unstocked.has(listing)),
      ),
    }),
    Levels: (variables) => ({
      nodes: z
        .object({ ids: z.array(z.string()) })
        .parse(variables)
        .ids.map((id) => {
          const listing = this.#listing(id);
          return listing ? levelOf(listing, !this.unstocked.has(listing)) : null;
        }),
    }),
    SetQuantities: (variables) =>
      this.#setQuantities(
        z.object({ input: z.object({ quantities }) }).parse(variables).input.quantities,
      ),
    Activate: (variables) => {
      const { item, quantity } = z.object({ item: z.string(), quantity: z.int() }).parse(variables);
      const listing = this.#listing(item);
      if (!listing)
        return result({ field: null, message: 'The inventory item could not be found.' });
      this.unstocked.delete(listing);
      listing.quantity = quantity;
      return result();
    },
    SetPrices: (variables) => this.#setPrices(variables),

    Orders: (variables) => {
      const since = Date.parse(
        /^updated_at:>='(.+)'$/.exec(
          z.object({ filter: z.string() }).parse(variables).filter,
        )?.[1] ?? '',
      );
      return {
        orders: connectionOf([...this.#shop.orders.values()], this.#page(variables, 10), (order) =>
          Date.parse(order.updated_at) >= since
            ? orderOf(order, this.#shop, this.#options.pageSize)
            : undefined,
        ),
      };
    },
    OneOrder: (variables) =>
      this.#withOrder(variables, (order) => orderOf(order, this.#shop, this.#options.pageSize)),
    MoreLines: (variables) =>
      this.#withOrder(variables, (order) => ({
        lineItems: linesOf(order, this.#shop, this.#page(variables, 100)),
      })),
    Fulfilments: (variables) => this.#withOrder(variables, fulfilmentsOf),
    Fulfil: (variables) => this.#fulfil(variables),
    SetTracking: (variables) => {
      const { id, tracking } = z
        .object({ id: z.string(), tracking: trackingInput })
        .parse(variables);
      this.#shop.change(idIn(id), { tracking: trackingOf(tracking) });
      return result();
    },

    Subscriptions: (variables) => {
      const { uri } = z.object({ uri: z.string() }).parse(variables);
      return {
        webhookSubscriptions: {
          nodes: [...this.subscriptions].flatMap(([topic, to]) => (to === uri ? { topic } : [])),
        },
      };
    },
    Subscribe: (variables) => {
      const { topic, uri } = z.object({ topic: z.string(), uri: z.string() }).parse(variables);
      if (this.subscriptions.get(topic) === uri)
        return result({ message: 'Address for this topic has already been taken' });
      this.subscriptions.set(topic, uri);
      return result();
    },
  };

  #page(variables: unknown, size: number): { after?: string | null; size: number } {
    return {
      ...z.object({ after }).parse(variables),
      size: Math.min(size, this.#options.pageSize),
    };
  }

  #listing(id: string): ShopListing | undefined {
    return [...this.#shop.listings.values()].find(({ serial }) => String(serial) === idIn(id));
  }

  #withOrder(variables: unknown, show: (order: ShopOrder) => object): object {
    const order = this.#shop.orders.get(idIn(z.object({ id: z.string() }).parse(variables).id));
    return { order: order ? show(order) : null };
  }

  /** If any entry is at fault, none is written. */
  #setQuantities(entries: z.output<typeof quantities>): object {
    const listings = entries.map(({ inventoryItemId }) => this.#listing(inventoryItemId));
    const errors = entries.flatMap(({ quantity, changeFromQuantity }, place) => {
      const listing = listings[place];
      const fail = (code: string, message: string): UserError => ({
        field: ['input', 'quantities', String(place)],
        code,
        message,
      });
      if (!listing)
        return fail('INVALID_INVENTORY_ITEM', 'The specified inventory item could not be found.');
      if (listings.indexOf(listing) !== place)
        return fail('NO_DUPLICATE_INVENTORY_ITEM_ID_GROUP_ID_PAIR', 'An item appears twice.');
      if (this.unstocked.has(listing))
        return fail('ITEM_NOT_STOCKED_AT_LOCATION', 'The item is not stocked at the location.');
      if (quantity < 0)
        return fail('INVALID_QUANTITY_NEGATIVE', 'The quantity cannot be negative.');
      return (changeFromQuantity ?? listing.quantity) === listing.quantity
        ? []
        : fail('CHANGE_FROM_QUANTITY_STALE', 'The quantity has changed.');
    });
    if (errors.length === 0)
      entries.forEach(({ quantity }, place) => Object.assign(listings[place] ?? {}, { quantity }));
    return result(...errors);
  }

  #setPrices(variables: unknown): object {
    const { product, variants } = z
      .object({
        product: z.string(),
        variants: z.array(z.object({ id: z.string(), price: z.string() })),
      })
      .parse(variables);
    const errors = variants.flatMap(({ id, price }, place) => {
      const listing = this.#listing(id);
      if (!listing || productIdOf(listing) !== product)
        return {
          field: ['variants', String(place), 'id'],
          message: 'Product variant does not exist',
        };
      listing.price = price;
      return [];
    });
    return result(...errors);
  }

  #fulfil(variables: unknown): object {
    const input = z.object({
      lineItemsByFulfillmentOrder: z.tuple([z.object({ fulfillmentOrderId: z.string() })]),
      trackingInfo: trackingInput.optional(),
    });
    const { lineItemsByFulfillmentOrder, trackingInfo } = z
      .object({ fulfillment: input })
      .parse(variables).fulfillment;
    const order = this.#shop.orders.get(idIn(lineItemsByFulfillmentOrder[0].fulfillmentOrderId));
    if (!order || !canFulfil(order))
      return result({ message: 'The fulfillment order has an unfulfillable status.' });
    const shipped_at = this.#options.clock().toISOString();
    this.#shop.change(order.id, {
      status: 'shipped',
      shipped_at,
      tracking: trackingInfo ? trackingOf(trackingInfo) : [],
    });
    return result();
  }
}

function trackingOf({ company, numbers }: z.output<typeof trackingInput>): ShopOrder['tracking'] {
  return numbers.map((number) => ({ number, carrier: company }));
}

function canFulfil({ status, shipped_at }: ShopOrder): boolean {
  return !shipped_at && status !== 'cancelled' && status !== 'on_hold';
}

function fulfilmentsOf(order: ShopOrder): object {
  const trackingInfo = (order.tracking ?? []).map(({ number }) => ({ number }));
  const supportedActions = canFulfil(order) ? [{ action: 'CREATE_FULFILLMENT' }] : [];
  return {
    fulfillments: order.shipped_at
      ? [{ id: gid('Fulfillment', order.id), status: 'SUCCESS', trackingInfo }]
      : [],
    fulfillmentOrders: {
      nodes: [
        {
          id: gid('FulfillmentOrder', order.id),
          assignedLocation: { name: 'Warehouse' },
          supportedActions,
        },
      ],
    },
  };
}
