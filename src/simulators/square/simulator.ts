import { createHmac, randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { randomToken } from '../../server/secrets.ts';
import type { ShopOrder } from '../shop.ts';
import { jsonOf, refusal, Simulator, type Delivery } from '../simulator.ts';
import { SquareCatalogue } from './catalogue.ts';
import { SquareInventory } from './inventory.ts';
import { placeOf, SquareOrders } from './orders.ts';
import { LOCATION_ID, pageOf, unlessEmpty } from './records.ts';

const VERSION = '2025-08-20';
const FAILURES: Partial<Record<number, [category: string, code: string]>> = {
  400: ['INVALID_REQUEST_ERROR', 'BAD_REQUEST'],
  401: ['AUTHENTICATION_ERROR', 'UNAUTHORIZED'],
  403: ['AUTHENTICATION_ERROR', 'INSUFFICIENT_SCOPES'],
  404: ['INVALID_REQUEST_ERROR', 'NOT_FOUND'],
  429: ['RATE_LIMIT_ERROR', 'RATE_LIMITED'],
};

const named = z.object({ id: z.string() });
const paged = z.object({ cursor: z.string().optional() });
const ids = z.array(z.string()).min(1).max(1000);
const search = paged.extend({
  location_ids: z.array(z.string()).min(1).max(10),
  limit: z.int().max(1000).default(500),
  // The sort must be by the time that is filtered.
  query: z.object({
    filter: z.object({
      date_time_filter: z.object({ updated_at: z.object({ start_at: z.string() }) }),
    }),
    sort: z.object({ sort_field: z.literal('UPDATED_AT'), sort_order: z.literal('ASC') }),
  }),
});
const subscribing = z.object({
  subscription: z.object({ notification_url: z.url(), enabled: z.boolean() }),
});

export class SquareSimulator extends Simulator {
  readonly type = 'square';
  readonly origins = ['https://connect.squareup.com'];
  readonly settings = { accessToken: randomToken() };
  readonly catalogue = new SquareCatalogue(this.shop);
  readonly orders = new SquareOrders(this.shop, this.clock);
  /** The names of the seller's other locations, which have no stock and no orders. */
  readonly otherLocations: string[] = [];
  signatureKey = randomToken();

  readonly #inventory = new SquareInventory(this.shop, this.catalogue, this.clock);
  readonly #writes = new Map<string, { body: string; answer: object }>();

  protected failureBody(status: number, detail: string): object {
    const [category, code] = FAILURES[status] ?? ['API_ERROR', 'SERVICE_UNAVAILABLE'];
    return { errors: [{ category, code, detail }] };
  }

  protected override deliveryOf({ id }: ShopOrder): Delivery {
    const body = JSON.stringify({
      type: 'order.updated',
      event_id: randomUUID(),
      data: { type: 'order_updated', id },
    });
    const signature = createHmac('sha256', this.signatureKey)
      .update(`${this.webhookUrl ?? ''}${body}`)
      .digest('base64');
    return { headers: { 'x-square-hmacsha256-signature': signature }, body };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', ({ headers }, reply, done) => {
      void reply.header('date', this.clock().toUTCString());
      if (headers.authorization !== `Bearer ${this.settings.accessToken}`)
        done(refusal(401, 'This request could not be authorized.'));
      else
        done(
          headers['square-version'] === VERSION
            ? undefined
            : refusal(400, `Only version ${VERSION} is simulated.`),
        );
    });
    http.get('/v2/locations', () => ({
      locations: [this.name, ...this.otherLocations].map((name, index) => ({
        id: index === 0 ? LOCATION_ID : `LOTHER${index}`,
        name,
        status: 'ACTIVE',
        currency: 'USD',
      })),
    }));
    this.#addCatalogueRoutes(http);
    this.#addOrderRoutes(http);
    this.#addWebhookRoutes(http);
  }

  /** A write that comes again with its key gets its first answer. Another write with that key is refused. */
  #once(request: FastifyRequest, write: (body: Record<string, unknown>) => object): object {
    const parsed = z
      .looseObject({ idempotency_key: z.string().min(1).max(128) })
      .parse(jsonOf(request));
    const body = request.url + String(request.body);
    const known = this.#writes.get(parsed.idempotency_key) ?? { body, answer: write(parsed) };
    if (known.body !== body)
      throw refusal(400, 'The idempotency key was used with another request.');
    this.#writes.set(parsed.idempotency_key, known);
    return known.answer;
  }

  #addCatalogueRoutes(http: FastifyInstance): void {
    const { catalogue } = this;
    const size = Math.min(100, this.pageSize);
    http.get('/v2/catalog/list', ({ query }) => {
      const { items, cursor } = pageOf(catalogue.items(), size, paged.parse(query).cursor);
      return { objects: items, cursor };
    });
    http.post('/v2/catalog/batch-retrieve', (request) => {
      const { object_ids } = z.object({ object_ids: ids }).parse(jsonOf(request));
      return { objects: unlessEmpty(object_ids.flatMap((id) => catalogue.object(id) ?? [])) };
    });
    http.post('/v2/catalog/object', (request) =>
      this.#once(request, ({ object }) => ({ catalog_object: catalogue.upsert(object) })),
    );
    http.post('/v2/inventory/counts/batch-retrieve', (request) => {
      const asked = paged.extend({ catalog_object_ids: ids }).parse(jsonOf(request));
      const { items, cursor } = pageOf(
        this.#inventory.counts(asked.catalog_object_ids),
        size,
        asked.cursor,
      );
      return { counts: items, cursor };
    });
    http.post('/v2/inventory/changes/batch-create', (request) =>
      this.#once(request, (body) => ({ counts: unlessEmpty(this.#inventory.change(body)) })),
    );
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { orders } = this;
    http.post('/v2/orders/search', (request) => {
      const { location_ids, limit, cursor, query } = search.parse(jsonOf(request));
      const { start_at } = query.filter.date_time_filter.updated_at;
      const [from = start_at, after = ''] = cursor?.split('|') ?? [];
      if (from !== start_at) throw refusal(400, 'The query differs from that of the first page.');

      const here = location_ids.includes(LOCATION_ID) ? orders.all() : [];
      const left = here.filter((each) => each.updated_at >= from && placeOf(each) > after);
      const page = left.slice(0, Math.min(limit, this.pageSize));
      const last = left.length > page.length ? page.at(-1) : undefined;
      return { orders: unlessEmpty(page), cursor: last && `${from}|${placeOf(last)}` };
    });
    http.post('/v2/orders/batch-retrieve', (request) => {
      const { order_ids } = z.object({ order_ids: ids.max(100) }).parse(jsonOf(request));
      return { orders: unlessEmpty(orders.all().filter(({ id }) => order_ids.includes(id))) };
    });
    http.get('/v2/orders/:id', ({ params }) => ({ order: orders.one(named.parse(params).id) }));
    http.put('/v2/orders/:id', (request) =>
      this.#once(request, ({ order }) => ({
        order: orders.update(named.parse(request.params).id, order),
      })),
    );
  }

  #addWebhookRoutes(http: FastifyInstance): void {
    const path = '/v2/webhooks/subscriptions';
    const subscription = (): object => ({
      id: 'wbhk_1',
      enabled: this.sendsWebhooks,
      notification_url: this.webhookUrl,
    });
    const withKey = (): object => ({
      subscription: { ...subscription(), signature_key: this.signatureKey },
    });
    const save = (request: FastifyRequest): void => {
      this.webhookUrl = subscribing.parse(jsonOf(request)).subscription.notification_url;
    };

    http.get(path, () => ({ subscriptions: this.webhookUrl ? [subscription()] : undefined }));
    http.get(`${path}/wbhk_1`, withKey);
    http.post(path, (request) => {
      save(request);
      return withKey();
    });
    http.put(`${path}/wbhk_1`, (request) => {
      save(request);
      return { subscription: subscription() };
    });
  }
}
