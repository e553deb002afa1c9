import { createHmac, randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { isLoopback } from '../../server/loopback.ts';
import { randomToken, sha256 } from '../../server/secrets.ts';
import type { ShopOrder } from '../shop.ts';
import { idIn, jsonOf, refusal, Simulator, type Delivery } from '../simulator.ts';
import { BigCommerceCatalogue } from './catalogue.ts';
import { BigCommerceOrders } from './orders.ts';

const STORE_HASH = 'simulated1';
const [V2, V3] = [`/stores/${STORE_HASH}/v2`, `/stores/${STORE_HASH}/v3`];
const QUOTA = { calls: 150, windowMs: 30_000 };

const listQuery = z.object({
  page: z.coerce.number().min(1).default(1),
  limit: z.coerce.number().min(1).max(250).default(50),
  include: z.string().default(''),
  destination: z.string().optional(),
  'product_id:in': z.string().optional(),
  min_date_modified: z.iso.datetime({ offset: true }).default('2000-01-01T00:00:00Z'),
});
const hook = z.object({
  scope: z.string().startsWith('store/'),
  destination: z.url().refine((text) => {
    const { protocol, port, hostname } = new URL(text);
    return (protocol === 'https:' && port === '') || isLoopback(hostname);
  }, 'The destination must use HTTPS on port 443.'),
  is_active: z.boolean(),
  headers: z.record(z.string(), z.string()).default({}),
});

export class BigCommerceSimulator extends Simulator {
  readonly type = 'bigcommerce';
  readonly origins = ['https://api.bigcommerce.com'];
  readonly settings = {
    storeHash: STORE_HASH,
    accessToken: randomToken(),
    clientSecret: randomToken(),
  };
  readonly catalogue = new BigCommerceCatalogue(this.shop, this.clock);
  readonly orders = new BigCommerceOrders(this.shop, this.catalogue, this.clock);
  readonly hooks: (z.output<typeof hook> & { id: number })[] = [];
  /** An order then only links to its lines and addresses, whatever is asked for. */
  linksConsignments = false;
  /** How many calls have been answered with 429. */
  throttled = 0;

  #window = { callsLeft: 0, endMs: 0 };

  /** As if the store's other apps had just used up a new window. */
  useUpQuota(): void {
    this.#window = { callsLeft: 0, endMs: this.clock().getTime() + QUOTA.windowMs };
  }

  protected failureBody(status: number, title: string): object {
    return { status, title };
  }

  protected override deliveryOf({ id }: ShopOrder): Delivery {
    const scope = 'store/order/updated';
    const subscribed = this.hooks.find((each) => each.scope === scope && each.is_active);
    if (!subscribed) throw new Error('The webhook is not active.');
    const data = { type: 'order', id: Number(id) };
    const created_at = Math.floor(this.clock().getTime() / 1000);
    const hash = sha256(JSON.stringify(data)).slice(0, 40);
    const body = JSON.stringify({
      scope,
      store_id: '1',
      producer: `stores/${STORE_HASH}`,
      hash,
      created_at,
      data,
    });
    const deliveryId = randomUUID();
    const signature = createHmac('sha256', this.settings.clientSecret).update(
      `${deliveryId}.${created_at}.${body}`,
    );
    const headers = {
      ...subscribed.headers,
      'webhook-id': deliveryId,
      'webhook-timestamp': String(created_at),
      'webhook-signature': `v1,${signature.digest('base64')}`,
    };
    return { body, headers };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', async ({ url, headers }, reply) => {
      this.catalogue.applyDueAdjustments();
      if (
        headers['x-auth-token'] !== this.settings.accessToken ||
        !url.startsWith(`/stores/${STORE_HASH}/`)
      )
        throw refusal(401, 'Unauthorized');
      this.#spendQuota(reply);
      if (url.startsWith(V2) && headers.accept !== 'application/json')
        return reply.type('application/xml').send('<?xml version="1.0"?><resource/>');
    });
    http.get(`${V2}/store`, () => ({ id: STORE_HASH, name: this.name }));
    this.#addCatalogueRoutes(http);
    this.#addOrderRoutes(http);
    this.#addHookRoutes(http);
  }

  #spendQuota(reply: FastifyReply): void {
    const nowMs = this.clock().getTime();
    if (nowMs >= this.#window.endMs)
      this.#window = { callsLeft: QUOTA.calls, endMs: nowMs + QUOTA.windowMs };
    const callsLeft = --this.#window.callsLeft;
    reply.headers({
      'x-rate-limit-requests-left': Math.max(0, callsLeft),
      'x-rate-limit-requests-quota': QUOTA.calls,
      'x-rate-limit-time-window-ms': QUOTA.windowMs,
      'x-rate-limit-time-reset-ms': this.#window.endMs - nowMs,
    });
    if (callsLeft >= 0) return;
    this.throttled += 1;
    throw refusal(429, 'Too many requests');
  }

  #pageOf(all: object[], query: unknown): { data: object[]; meta: object } {
    const { page, limit } = listQuery.parse(query);
    const size = Math.min(limit, this.pageSize);
    const pagination = {
      total: all.length,
      per_page: size,
      current_page: page,
      total_pages: Math.ceil(all.length / size),
    };
    return { data: all.slice((page - 1) * size, page * size), meta: { pagination } };
  }

  #sendV2(all: object[], { query }: FastifyRequest, reply: FastifyReply): FastifyReply {
    const { data } = this.#pageOf(all, query);
    return data.length > 0 ? reply.send(data) : reply.status(204).send();
  }

  #addCatalogueRoutes(http: FastifyInstance): void {
    const { catalogue } = this;
    http.get(`${V3}/catalog/products`, ({ query }) =>
      this.#pageOf(catalogue.products(listQuery.parse(query).include === 'variants'), query),
    );
    for (const named of ['product', 'variant'] as const) {
      http.put(`${V3}/catalog/${named}s`, (request, reply) => {
        const { changed, failed } = catalogue.setPrices(named, jsonOf(request));
        if (failed === 0) return { data: changed, meta: {} };
        const errors = this.failureBody(422, 'The price cannot be changed.');
        if (named === 'variant') return reply.status(422).send({ batch_errors: [errors] });
        if (changed.length === 0) return reply.status(422).send(errors);
        return reply.status(207).send({ data: changed, errors, meta: {} });
      });
    }
    http.get(`${V3}/inventory/locations`, ({ query }) => {
      const locations = catalogue.locations.map((label, index) => ({
        id: index + 1,
        label,
        enabled: true,
      }));
      return this.#pageOf(locations, query);
    });
    http.get(`${V3}/inventory/items`, ({ query }) => {
      const productIds = listQuery.parse(query)['product_id:in']?.split(',').map(Number);
      return this.#pageOf(catalogue.items(productIds), query);
    });
    http.put(`${V3}/inventory/adjustments/absolute`, (request) => {
      catalogue.queueAdjustment(jsonOf(request));
      return { transaction_id: randomUUID() };
    });
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { shop, orders } = this;
    const path = `${V2}/orders/:id`;
    const shown = (order: ShopOrder, { query }: FastifyRequest): object =>
      orders.recordOf(
        order,
        !this.linksConsignments && listQuery.parse(query).include === 'consignments.line_items',
      );

    http.get(`${V2}/orders`, (request, reply) => {
      const sinceMs = Date.parse(listQuery.parse(request.query).min_date_modified);
      const changed = shop.ordersChangedSince(sinceMs).map((order) => shown(order, request));
      return this.#sendV2(changed, request, reply);
    });
    http.get(path, (request) => shown(this.orderIn(request), request));
    http.put(path, (request) => {
      z.strictObject({ status_id: z.literal(10) }).parse(jsonOf(request));
      const completed = { status: '10', shipped_at: this.clock().toISOString() };
      return shown(shop.change(this.orderIn(request).id, completed), request);
    });
    http.get(`${path}/products`, (request, reply) =>
      this.#sendV2(orders.linesOf(this.orderIn(request)), request, reply),
    );
    http.get(`${path}/shipping_addresses`, (request, reply) =>
      this.#sendV2(orders.addressesOf(this.orderIn(request)), request, reply),
    );
    http.get(`${path}/shipments`, (request, reply) =>
      this.#sendV2(orders.parcelsOf(this.orderIn(request)), request, reply),
    );
    http.post(`${path}/shipments`, (request, reply) =>
      reply.status(201).send(orders.ship(this.orderIn(request), jsonOf(request))),
    );
    http.put(`${path}/shipments/:parcel`, (request) =>
      orders.amend(this.orderIn(request), idIn(request, 'parcel'), jsonOf(request)),
    );
  }

  #addHookRoutes(http: FastifyInstance): void {
    http.get(`${V3}/hooks`, ({ query }) => {
      const { destination } = listQuery.parse(query);
      return this.#pageOf(
        this.hooks.filter((each) => each.destination === (destination ?? each.destination)),
        query,
      );
    });
    http.post(`${V3}/hooks`, (request) => {
      const data = { ...hook.parse(jsonOf(request)), id: this.hooks.length + 1 };
      this.hooks.push(data);
      this.webhookUrl = data.destination;
      return { data, meta: {} };
    });
    http.put(`${V3}/hooks/:id`, (request) => {
      const known = this.hooks.find(({ id }) => id === idIn(request));
      if (!known) throw refusal(404, 'The webhook was not found.');
      return { data: Object.assign(known, hook.parse(jsonOf(request))), meta: {} };
    });
  }
}
