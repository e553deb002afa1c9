import { createHmac } from 'node:crypto';
import { decodeHTML } from 'entities';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { z } from 'zod';
import type { ShopOrder } from '../shop.ts';
import { idIn, jsonOf, refusal, Simulator, type Delivery } from '../simulator.ts';
import { Gate, NOT_SIGNED_IN } from './gate.ts';
import { statusOf, WooOrders, ZONE_OFFSET_MS } from './orders.ts';
import { WooProducts, type WooRecord } from './products.ts';

const ORIGIN = 'https://woocommerce.example';
const API = '/wp-json/wc/v3';

const listQuery = z.object({
  page: z.coerce.number().min(1).default(1),
  per_page: z.coerce.number().min(1).max(100).default(10),
  include: z.string().optional(),
});
const orderQuery = z.object({
  status: z.string().default('any'),
  modified_after: z.iso.datetime({ local: true }).default('2000-01-01T00:00:00'),
  dates_are_gmt: z.stringbool().default(false),
});
const webhook = z.object({
  topic: z.string().regex(/^(order|product)\.(created|updated|deleted)$/),
  status: z.enum(['active', 'paused', 'disabled']).default('active'),
  delivery_url: z.url(),
  secret: z.string(),
});
type Webhook = z.output<typeof webhook> & { id: number };

export class WooCommerceSimulator extends Simulator {
  readonly type = 'woocommerce';
  readonly origins = [ORIGIN];
  readonly gate = new Gate(ORIGIN, this.clock);
  readonly settings = { storeUrl: ORIGIN, ...this.gate.keys };
  readonly products = new WooProducts(this.shop);
  readonly orders = new WooOrders(this.shop, this.products, this.clock);
  readonly webhooks: Webhook[] = [];
  /** The status of the answer to each unsigned ping. */
  readonly pings: number[] = [];
  /** While set, a firewall or cache answers every call with a web page and this status. */
  pageInstead: number | undefined;
  hasPlainPermalinks = false;

  protected failureBody(status: number, message: string): object {
    const code =
      message === NOT_SIGNED_IN ? 'woocommerce_rest_cannot_view' : 'woocommerce_rest_error';
    return { code, message, data: { status } };
  }

  protected override deliveryOf(order: ShopOrder): Delivery {
    const hook = this.webhooks.find(
      ({ topic, status }) => topic === 'order.updated' && status === 'active',
    );
    if (!hook) throw new Error('The webhook is not active.');
    const body = JSON.stringify(this.orders.recordOf(order));
    const signature = createHmac('sha256', decodeHTML(hook.secret)).update(body).digest('base64');
    return {
      body,
      headers: { 'x-wc-webhook-signature': signature, 'x-wc-webhook-topic': hook.topic },
    };
  }

  /** WordPress finds its API in the query too, whatever its permalinks. */
  protected override rewritten(target: string): string {
    const { searchParams, search } = new URL(target, ORIGIN);
    const route = searchParams.get('rest_route');
    return route === null ? target : `/wp-json${route}${search}`;
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', async (request, reply) => {
      const isUnrouted = this.hasPlainPermalinks && request.originalUrl.startsWith(API);
      const status = this.pageInstead ?? (isUnrouted ? 404 : undefined);
      if (status !== undefined)
        return reply.status(status).type('text/html').send('<!doctype html><p>One moment…');
      this.gate.admit(request);
    });

    const { products } = this;
    http.get(`${API}/products`, ({ query }, reply) =>
      this.#pageOf(products.products(), query, reply),
    );
    http.get(`${API}/products/:id/variations`, (request, reply) =>
      this.#pageOf(products.variations(idIn(request)), request.query, reply),
    );
    http.post(`${API}/products/batch`, (request) => products.applyBatch(jsonOf(request)));
    http.post(`${API}/products/:id/variations/batch`, (request) =>
      products.applyBatch(jsonOf(request), idIn(request)),
    );
    this.#addOrderRoutes(http);
    this.#addWebhookRoutes(http);
  }

  #pageOf(all: WooRecord[], query: unknown, reply: FastifyReply): WooRecord[] {
    const { page, per_page, include } = listQuery.parse(query);
    const found = all.filter(({ id }) => include?.split(',').includes(String(id)) ?? true);
    const size = Math.min(per_page, this.pageSize);
    reply.headers({
      'x-wp-total': found.length,
      'x-wp-totalpages': Math.ceil(found.length / size),
    });
    return found.slice((page - 1) * size, page * size);
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { shop, orders } = this;

    http.get(`${API}/orders`, ({ query }, reply) => {
      const { status, modified_after, dates_are_gmt } = orderQuery.parse(query);
      const afterMs = Date.parse(`${modified_after}Z`) - (dates_are_gmt ? 0 : ZONE_OFFSET_MS);
      const changed = shop
        .ordersChangedSince(afterMs + 1)
        .filter((order) =>
          status === 'any' ? statusOf(order) !== 'trash' : statusOf(order) === status,
        );
      return this.#pageOf(
        changed.map((order) => orders.recordOf(order)),
        query,
        reply,
      );
    });
    http.get(`${API}/orders/:id`, (request) => orders.recordOf(this.orderIn(request)));
    http.put(`${API}/orders/:id`, (request) => {
      z.strictObject({ status: z.literal('completed') }).parse(jsonOf(request));
      const shipped = { status: 'shipped', shipped_at: this.clock().toISOString() };
      return orders.recordOf(shop.change(this.orderIn(request).id, shipped));
    });
    http.get(`${API}/orders/:id/refunds`, (request, reply) =>
      this.#pageOf(orders.refundsOf(this.orderIn(request)), request.query, reply),
    );
    http.get(`${API}/orders/:id/notes`, (request) => orders.notesOf(this.orderIn(request)));
    http.post(`${API}/orders/:id/notes`, (request, reply) => {
      const { note, customer_note } = z
        .object({ note: z.string(), customer_note: z.boolean().default(false) })
        .parse(jsonOf(request));
      return reply.status(201).send(orders.addNote(this.orderIn(request), note, customer_note));
    });
  }

  #addWebhookRoutes(http: FastifyInstance): void {
    const shown = ({ id, topic, status, delivery_url }: Webhook): WooRecord => ({
      id,
      topic,
      status,
      delivery_url,
    });
    http.get(`${API}/webhooks`, ({ query }, reply) =>
      this.#pageOf(this.webhooks.map(shown), query, reply),
    );
    http.post(`${API}/webhooks`, async (request, reply) => {
      const hook = { ...webhook.parse(jsonOf(request)), id: this.webhooks.length + 1 };
      this.webhooks.push(hook);
      this.webhookUrl = hook.delivery_url;
      const headers = { 'content-type': 'application/x-www-form-urlencoded' };
      this.pings.push(await this.post({ headers, body: `webhook_id=${hook.id}` }));
      return reply.status(201).send(shown(hook));
    });
    http.put(`${API}/webhooks/:id`, (request) => {
      const hook = this.webhooks.find(({ id }) => id === idIn(request));
      if (!hook) throw refusal(404, 'Invalid ID.');
      return shown(
        Object.assign(hook, webhook.omit({ delivery_url: true }).parse(jsonOf(request))),
      );
    });
  }
}
