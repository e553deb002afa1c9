import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { unique } from '../../domain/collections.ts';
import { MINUTE_MS } from '../../domain/time.ts';
import { randomToken } from '../../server/secrets.ts';
import type { ShopListing, ShopOrder } from '../shop.ts';
import { jsonOf, parameterIn, refusal, Simulator } from '../simulator.ts';
import {
  inventoryItemOf,
  orderOf,
  paymentStateOf,
  productIdOf,
  productsOf,
  variantIdOf,
  variantOf,
} from './records.ts';

const [INVENTORY, ORDERS, PRODUCTS] = [
  '/1.0/commerce/inventory',
  '/1.0/commerce/orders',
  '/v2/commerce/products',
];
const PAGE_SIZE = 50;
const CALLS_PER_MINUTE = 300;

const orderFilters = z
  .strictObject({
    modifiedAfter: z.iso.datetime().optional(),
    modifiedBefore: z.iso.datetime().optional(),
    paymentStates: z.string().default('NOT_CHARGED,AUTHORIZED,PAID,REFUNDED'),
  })
  .refine(
    ({ modifiedAfter: after, modifiedBefore: before }) =>
      after && before ? after < before : after === before,
    'Give both bounds, in order.',
  );
const adjustment = z.strictObject({
  setFiniteOperations: z
    .array(z.strictObject({ variantId: z.uuid(), quantity: z.int().min(0) }))
    .min(1)
    .max(PAGE_SIZE)
    .refine(
      (all) => unique(all.map(({ variantId }) => variantId)).length === all.length,
      'A variant is named twice.',
    ),
});
const priceChange = z.strictObject({
  pricing: z.strictObject({
    basePrice: z.strictObject({
      currency: z.literal('USD'),
      value: z.string().regex(/^\d{1,6}\.\d\d$/),
    }),
  }),
});
const shortText = z.string().min(1).max(100);
const fulfilment = z.strictObject({
  shouldSendNotification: z.boolean(),
  shipments: z.array(
    z.strictObject({
      shipDate: z.iso.datetime(),
      carrierName: shortText,
      service: shortText,
      trackingNumber: shortText,
      trackingUrl: z.url().optional(),
    }),
  ),
});

export class SquarespaceSimulator extends Simulator {
  readonly type = 'squarespace';
  readonly origins = ['https://api.squarespace.com'];
  readonly settings = { apiKey: randomToken() };
  readonly unlimited = new Set<ShopListing>();
  /** The ids of the orders that were placed in test mode. */
  readonly testOrders = new Set<string>();
  /** The ids of the orders whose buyers have been mailed about a shipment. */
  readonly notified: string[] = [];
  /** How many of the next writes meet another that is under way. */
  conflicts = 0;

  readonly #usedKeys = new Set<string>();
  /** What is left of a list after each cursor. */
  readonly #cursors = new Map<string, object[]>();
  #callTimesMs: number[] = [];
  #coolsDownUntilMs = 0;

  protected failureBody(status: number, message: string): object {
    const subtype = status === 409 ? 'CONCURRENT_MODIFICATION' : null;
    return {
      type: 'INVALID_REQUEST_ERROR',
      subtype,
      message,
      details: null,
      contextId: 'simulated',
    };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', (request, _reply, done) => {
      this.#admit(request);
      done();
    });
    http.get('/1.0/authorization/website', () => ({
      id: 'simulated-site',
      title: this.name,
      currency: 'USD',
    }));
    this.#addProductRoutes(http);
    this.#addOrderRoutes(http);
  }

  #admit({ method, headers }: FastifyRequest): void {
    if (headers.authorization !== `Bearer ${this.settings.apiKey}`)
      throw refusal(401, 'You are not authorized to do that.');
    if (/^(node|undici)?$/.test(headers['user-agent'] ?? ''))
      throw refusal(400, 'A User-Agent of your own is required.');

    const nowMs = this.clock().getTime();
    this.#callTimesMs = [...this.#callTimesMs.filter((atMs) => atMs > nowMs - MINUTE_MS), nowMs];
    if (this.#callTimesMs.length > CALLS_PER_MINUTE) this.#coolsDownUntilMs = nowMs + MINUTE_MS;
    if (nowMs < this.#coolsDownUntilMs) throw refusal(429, 'Too many requests.');

    if (method === 'GET' || this.conflicts === 0) return;
    this.conflicts -= 1;
    throw refusal(409, 'Another request is in progress.');
  }

  #pageOf(field: string, { query }: FastifyRequest, list: (filters: object) => object[]): object {
    const { cursor, ...filters } = z.record(z.string(), z.string()).parse(query);
    if (cursor !== undefined && Object.keys(filters).length > 0)
      throw refusal(400, 'A cursor cannot be combined with other parameters.');
    const all = cursor === undefined ? list(filters) : this.#cursors.get(cursor);
    if (!all) throw refusal(400, 'The cursor is not valid.');

    const size = Math.min(PAGE_SIZE, this.pageSize);
    const nextPageCursor = all.length > size ? randomToken() : null;
    if (nextPageCursor) this.#cursors.set(nextPageCursor, all.slice(size));
    const pagination = { hasNextPage: nextPageCursor !== null, nextPageCursor, nextPageUrl: null };
    return { [field]: all.slice(0, size), pagination };
  }

  #listingOf(variantId: string): ShopListing | undefined {
    return [...this.shop.listings.values()].find((listing) => variantIdOf(listing) === variantId);
  }

  #addProductRoutes(http: FastifyInstance): void {
    const { shop, unlimited } = this;
    const itemOf = (listing: ShopListing): object =>
      inventoryItemOf(listing, unlimited.has(listing));

    http.get(PRODUCTS, (request) =>
      this.#pageOf('products', request, () => productsOf(shop, unlimited)),
    );
    http.post(`${PRODUCTS}/:product/variants/:variant`, (request) => {
      const listing = this.#listingOf(parameterIn(request, 'variant'));
      if (!listing || productIdOf(listing) !== parameterIn(request, 'product'))
        throw refusal(404, 'The variant was not found.');
      const change = priceChange.safeParse(jsonOf(request)).data;
      if (!change) throw refusal(400, 'The price is not valid.');
      listing.price = change.pricing.basePrice.value;
      return variantOf(listing, unlimited.has(listing));
    });

    http.get(INVENTORY, (request) =>
      this.#pageOf('inventory', request, () => Array.from(shop.listings.values(), itemOf)),
    );
    // A wildcard, because fifty ids are longer than a parameter may be.
    http.get(`${INVENTORY}/*`, (request) => {
      const ids = z.array(z.uuid()).max(PAGE_SIZE).parse(parameterIn(request, '*').split(','));
      return { inventory: ids.flatMap((id) => this.#listingOf(id) ?? []).map(itemOf) };
    });
    http.post(`${INVENTORY}/adjustments`, (request, reply) => this.#adjust(request, reply));
  }

  #adjust(request: FastifyRequest, reply: FastifyReply): FastifyReply {
    const key = z
      .string()
      .regex(/^[\w-]{1,64}$/)
      .parse(request.headers['idempotency-key']);
    if (this.#usedKeys.has(key)) return reply.status(204).send();

    const changes = adjustment
      .parse(jsonOf(request))
      .setFiniteOperations.map(({ variantId, quantity }) => {
        const listing = this.#listingOf(variantId);
        if (!listing) throw refusal(400, 'One or more variants were not found.');
        return { listing, quantity };
      });
    for (const { listing, quantity } of changes) {
      listing.quantity = quantity;
      this.unlimited.delete(listing);
    }
    this.#usedKeys.add(key);
    return reply.status(204).send();
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { shop } = this;
    const shown = (order: ShopOrder): object => orderOf(order, shop, this.testOrders.has(order.id));

    http.get(ORDERS, (request) =>
      this.#pageOf('result', request, (filters) => {
        const {
          modifiedAfter = '1970',
          modifiedBefore = '9999',
          paymentStates,
        } = orderFilters.parse(filters);
        return shop
          .ordersChangedSince(0)
          .filter(({ updated_at }) => updated_at > modifiedAfter && updated_at < modifiedBefore)
          .filter((order) => paymentStates.split(',').includes(paymentStateOf(order)))
          .reverse()
          .map(shown);
      }),
    );
    http.get(`${ORDERS}/:id`, (request) => shown(this.orderIn(request)));
    http.post(`${ORDERS}/:id/fulfillments`, (request, reply) => {
      const { id, tracking = [], shipped_at } = this.orderIn(request);
      const { shouldSendNotification, shipments } = fulfilment.parse(jsonOf(request));
      const added = shipments.map(({ trackingNumber, carrierName }) => ({
        number: trackingNumber,
        carrier: carrierName,
      }));
      shop.change(id, {
        status: 'shipped',
        shipped_at: shipped_at ?? this.clock().toISOString(),
        tracking: [...tracking, ...added],
      });
      if (shouldSendNotification) this.notified.push(id);
      return reply.status(204).send();
    });
  }
}
