import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { addMs, DAY_MS, HOUR_MS } from '../../domain/time.ts';
import { randomToken } from '../../server/secrets.ts';
import { listingTitle, type ShopListing, type ShopOrder } from '../shop.ts';
import { formOf, jsonOf, refusal, Simulator } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import { WalmartOrders } from './orders.ts';
import { WalmartPrices } from './prices.ts';

const SHIP_NODE = '10001';
const SCOPES = 'reports item shipping price lagtime feeds returns orders rules inventory content';
const CODES: Partial<Record<number, string>> = { 401: 'UNAUTHORIZED', 404: 'CONTENT_NOT_FOUND' };

const number = z.coerce.number();
const paging = z.object({ offset: number.default(0), limit: number.default(20) });
const named = z.object({ id: z.string() });
const orderQuery = z.object({
  lastModifiedStartDate: z.iso.datetime(),
  createdStartDate: z.iso.datetime().optional(),
  createdEndDate: z.iso.datetime().optional(),
  shipNodeType: z.string().default('SellerFulfilled'),
  limit: number.max(200),
  poIndex: number.default(0),
});

const each = (amount: number): object => ({ unit: 'EACH', amount });

export class WalmartSimulator extends Simulator {
  readonly type = 'walmart';
  readonly origins = ['https://marketplace.walmartapis.com'];
  readonly settings = { clientId: '5e1f0c2a-simulated', clientSecret: randomToken() };
  /** Those that Walmart fulfils. */
  readonly wfs = new Set<ShopListing>();
  /** The stock of some listings at a second ship node. */
  readonly elsewhere = new Map<ShopListing, number>();
  readonly orders = new WalmartOrders(this.shop, this.wfs);
  readonly prices = new WalmartPrices((sku) => this.#find(sku), this.clock);
  readonly perHour = { price: 100, feed: 10 };
  /** A search that finds this many orders says that it has reached Walmart's limit. */
  mostOrders = 20_000;

  readonly #tokens = new TokenIssuer(this.clock, 900);
  readonly #fullAtMs = { price: 0, feed: 0 };
  readonly #correlationIds = new Set<unknown>();
  /** How far each reading of the items has come. Its cursor stays the same throughout. */
  readonly #itemCursors: number[] = [];

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  protected failureBody(status: number, description: string): object {
    const code = CODES[status] ?? 'INVALID_REQUEST';
    return { errors: { error: [{ code, description, severity: 'ERROR' }] } };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', ({ url, headers }, _reply, done) => {
      this.prices.catchUp();
      const id = headers['wm_qos.correlation_id'];
      const isNew =
        id !== undefined && this.#correlationIds.size < this.#correlationIds.add(id).size;
      if (
        !isNew ||
        !headers['wm_svc.name'] ||
        headers.accept !== 'application/json' ||
        headers.wm_market
      )
        throw refusal(400, 'A header is missing or not valid.');
      const isAllowed = url === '/v3/token' || this.#tokens.accepts(headers['wm_sec.access_token']);
      done(isAllowed ? undefined : refusal(401, 'Unauthorized'));
    });
    http.post('/v3/token', (request) => {
      const { clientId, clientSecret } = this.settings;
      const isKnown =
        request.headers.authorization === `Basic ${btoa(`${clientId}:${clientSecret}`)}`;
      if (!isKnown || formOf(request).grant_type !== 'client_credentials')
        throw refusal(400, 'Incorrect Authorization header');
      return { ...this.#tokens.issue(), token_type: 'Bearer' };
    });
    http.get('/v3/token/detail', () => ({
      scopes: Object.fromEntries(SCOPES.split(' ').map((name) => [name, 'full_access'])),
      issued_at: String(this.clock().getTime()),
      expire_at: String(this.clock().getTime() + 900_000),
      is_valid: true,
      is_channel_match: true,
    }));
    http.get('/v3/items', ({ query }) => this.#itemPage(query));
    this.#addStockRoutes(http);
    this.#addPriceRoutes(http);
    this.#addOrderRoutes(http);
  }

  #find(sku: string): ShopListing | undefined {
    return [...this.shop.listings.values()].find((listing) => listing.sku === sku);
  }

  #itemPage(query: unknown): object {
    const { nextCursor, limit } = z.object({ nextCursor: z.string(), limit: number }).parse(query);
    const cursor = nextCursor === '*' ? this.#itemCursors.push(0) - 1 : Number(nextCursor);
    const start = this.#itemCursors[cursor] ?? 0;
    const listings = [...this.shop.listings.values()].slice(
      start,
      start + Math.min(limit, this.pageSize),
    );
    if (listings.length === 0) throw refusal(404, 'No item found');
    this.#itemCursors[cursor] = start + listings.length;

    const ItemResponse = listings.map((listing) => ({
      mart: 'WALMART_US',
      sku: listing.sku,
      productName: listingTitle(listing),
      upc: listing.barcode,
      price: { currency: 'USD', amount: Number(listing.price) },
      publishedStatus: 'PUBLISHED',
      lifecycleStatus: 'ACTIVE',
      variantGroupId: listing.variation?.of,
      variantGroupInfo: listing.variation && {
        groupingAttributes: Object.entries(listing.variation.options).map(([name, value]) => ({
          name,
          value,
        })),
      },
    }));
    return { ItemResponse, totalItems: this.shop.listings.size, nextCursor: String(cursor) };
  }

  #addStockRoutes(http: FastifyInstance): void {
    const nodeOf = (shipNode: string, available: number, reserved = 0): object => ({
      shipNode,
      inputQty: each(available + reserved),
      availToSellQty: each(Math.max(0, available)),
      reservedQty: each(reserved),
    });
    http.get('/v3/inventories', ({ query }) => {
      const { nextCursor: start, limit } = z
        .object({ nextCursor: number.default(0), limit: number.max(50) })
        .parse(query);
      const own = [...this.shop.listings.values()].filter((listing) => !this.wfs.has(listing));
      const end = start + Math.min(limit, this.pageSize);
      const inventories = own.slice(start, end).map((listing) => {
        const other = this.elsewhere.get(listing);
        const usual = nodeOf(SHIP_NODE, listing.quantity, this.orders.reservedOf(listing));
        return {
          sku: listing.sku,
          nodes: other === undefined ? [usual] : [nodeOf('10002', other), usual],
        };
      });
      const nextCursor = end < own.length ? String(end) : undefined;
      return { meta: { totalCount: own.length, nextCursor }, elements: { inventories } };
    });
    http.get('/v3/fulfillment/inventory', ({ query }) => {
      if (this.wfs.size === 0) throw refusal(400, 'The seller does not use WFS.');
      const { offset, limit } = paging.parse(query);
      const inventory = [...this.wfs]
        .slice(offset, offset + Math.min(limit, this.pageSize))
        .map(({ sku, quantity }) => ({ sku, shipNodes: [{ availToSellQty: quantity }] }));
      return { headers: { totalCount: this.wfs.size }, payload: { inventory } };
    });
    http.put('/v3/inventory', (request) => {
      const { sku, shipNode = SHIP_NODE } = z
        .object({ sku: z.string(), shipNode: z.string().optional() })
        .parse(request.query);
      const { amount } = z
        .object({ quantity: z.object({ amount: z.int().min(0) }) })
        .parse(jsonOf(request)).quantity;
      const listing = this.#find(sku);
      if (!listing) throw refusal(404, 'No item found');
      if (shipNode === SHIP_NODE)
        listing.quantity = Math.max(0, amount - this.orders.reservedOf(listing));
      else this.elsewhere.set(listing, amount);
      return { sku, quantity: each(amount) };
    });
  }

  #addPriceRoutes(http: FastifyInstance): void {
    http.put('/v3/price', (request, reply) => {
      this.#count('price', reply);
      return this.prices.put(jsonOf(request));
    });
    http.post('/v3/feeds', (request, reply) => {
      z.object({ feedType: z.literal('PRICE_AND_PROMOTION') }).parse(request.query);
      this.#count('feed', reply);
      return this.prices.submit(jsonOf(request));
    });
    http.get('/v3/feeds/:id', ({ params, query }) => {
      const { offset, limit } = paging.parse(query);
      return this.prices.statusOf(
        named.parse(params).id,
        offset,
        Math.min(limit, 50, this.pageSize),
      );
    });
  }

  /** Takes a call from a bucket that refills gradually. */
  #count(bucket: 'price' | 'feed', reply: FastifyReply): void {
    const [nowMs, unitMs] = [this.clock().getTime(), HOUR_MS / this.perHour[bucket]];
    const fullAtMs = Math.max(this.#fullAtMs[bucket], nowMs) + unitMs;
    const left = Math.floor((nowMs + HOUR_MS - fullAtMs) / unitMs);
    reply.header('x-current-token-count', Math.max(0, left));
    reply.header('x-next-replenishment-time', Math.ceil(nowMs + unitMs));
    if (left < 0) throw refusal(429, 'Too many requests');
    this.#fullAtMs[bucket] = fullAtMs;
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { orders } = this;
    const orderIn = ({ params }: FastifyRequest): ShopOrder => {
      const order = this.shop.orders.get(named.parse(params).id);
      if (!order) throw refusal(404, 'No such order.');
      return order;
    };
    http.get('/v3/orders', (request) => this.#orderPage(request));
    http.get('/v3/orders/:id', (request) => ({ order: orders.show(orderIn(request)) }));
    http.post('/v3/orders/:id/acknowledge', (request) => ({
      order: orders.show(orders.acknowledge(orderIn(request))),
    }));
    http.post('/v3/orders/:id/shipping', (request) => ({
      order: orders.show(orders.ship(orderIn(request), jsonOf(request))),
    }));
  }

  #orderPage({ query, url }: FastifyRequest): object {
    const now = this.clock().toISOString();
    const asked = orderQuery.parse(query);
    const {
      createdStartDate: from = addMs(now, -7 * DAY_MS),
      createdEndDate: to = now,
      poIndex,
    } = asked;
    if (from < addMs(now, -180 * DAY_MS)) throw refusal(400, 'Orders go back 180 days.');
    const found = this.orders
      .all()
      .filter((order) => this.orders.typeOf(order) === asked.shipNodeType)
      .filter(({ created_at }) => created_at >= from && created_at <= to)
      .filter(({ updated_at }) => updated_at >= asked.lastModifiedStartDate)
      .slice(0, this.mostOrders);
    if (found.length === 0) throw refusal(404, 'No orders found');

    const end = poIndex + Math.min(asked.limit, this.pageSize);
    const next = new URLSearchParams(url.split('?')[1]);
    next.set('poIndex', String(end));
    const meta = {
      totalCount: found.length < this.mostOrders ? found.length : 20_000,
      limit: asked.limit,
      nextCursor: end < found.length ? `?${next.toString()}` : undefined,
    };
    return {
      list: {
        meta,
        elements: { order: found.slice(poIndex, end).map((order) => this.orders.show(order)) },
      },
    };
  }
}
