import type { IncomingHttpHeaders } from 'node:http';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Clock } from '../domain/time.ts';
import type { Settings } from '../server/connectors/connector.ts';
import { Shop, type ShopOrder } from './shop.ts';

const WEBHOOK_TIMEOUT_MS = 10_000;

export interface SimulatorOptions {
  name: string;
  port?: number;
  numberPrefix?: string;
  clock?: Clock;
  /** Makes pages shorter than the platform's own, so that a few records fill several. */
  pageSize?: number;
}

/** One call and its answer, as they would have crossed the internet. */
export interface Exchange {
  request: { method: string; url: URL; headers: IncomingHttpHeaders; body: string };
  response: { status: number; contentType: string; body: string };
}

/** A signed message from the platform about an order. */
export interface Delivery {
  headers: Record<string, string>;
  body: string;
}

/**
 * A platform on loopback. Its state is a `Shop`, which is the same for every platform, so that one
 * suite of tests and the demo can drive them all. A subclass shows that state in the platform's terms.
 */
export abstract class Simulator {
  /** The connector's type. */
  abstract readonly type: string;
  /** What a seller would enter to connect it. */
  abstract readonly settings: Settings;
  /** The real addresses that it answers for. */
  abstract readonly origins: readonly string[];

  readonly shop: Shop;
  url = '';
  /** While set, every call gets this status. */
  outage: number | undefined;
  /** Runs before each call, and may hold it up or give the status to fail it with. */
  intercept: (request: Exchange['request']) => number | undefined | Promise<number | undefined> =
    () => undefined;
  /** Runs when a call has had its effect, and may hold up the answer. */
  onExchange: (exchange: Exchange) => void | Promise<void> = () => undefined;
  webhookUrl: string | undefined;
  sendsWebhooks = true;

  protected readonly name: string;
  protected readonly clock: Clock;
  protected readonly pageSize: number;
  readonly #port: number;
  readonly #http = Fastify({
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 500 },
    rewriteUrl: ({ url = '/' }) => this.rewritten?.(url) ?? url,
  });
  readonly #asReceived = new WeakMap<FastifyRequest, Exchange['request']>();

  constructor({
    name,
    numberPrefix,
    port = 0,
    pageSize = Infinity,
    clock = () => new Date(),
  }: SimulatorOptions) {
    this.name = name;
    this.clock = clock;
    this.pageSize = pageSize;
    this.#port = port;
    this.shop = new Shop(clock, numberPrefix);
    this.shop.onOrderChange = (order) => {
      // A delivery that fails is not repeated: the next poll brings the order.
      if (this.sendsWebhooks && this.webhookUrl) this.deliver(order).catch(() => undefined);
    };
  }

  /** Bodies arrive as text. */
  protected abstract addRoutes(http: FastifyInstance): void;
  /** What the platform's answer holds when it fails as a whole. */
  protected abstract failureBody(status: number, message: string): object;
  protected deliveryOf?(order: ShopOrder): Delivery;
  /** For a platform that has another address for each of its routes. */
  protected rewritten?(target: string): string;
  /** Makes every access token that it has issued useless, ahead of its time. */
  expireTokens?(): void;
  /** What the seller does at the platform's sign-in page. Gives the address that the browser is sent to. */
  consent?(loginUrl: string): string;

  async listen(): Promise<this> {
    this.#watchCalls();
    this.addRoutes(this.#http);
    this.url = await this.#http.listen({ host: '127.0.0.1', port: this.#port });
    return this;
  }

  async stop(): Promise<void> {
    this.sendsWebhooks = false;
    await this.#http.close();
  }

  /** Sends an order to the subscribed address, and gives the status of the answer. */
  async deliver(order: ShopOrder): Promise<number> {
    return this.post(this.deliveryOf?.(order));
  }

  protected async post(delivery: Delivery | undefined): Promise<number> {
    if (!this.webhookUrl || !delivery) throw new Error('Nobody has subscribed to webhooks.');
    const response = await fetch(this.webhookUrl, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...delivery.headers },
      body: delivery.body,
      signal: AbortSignal.timeout(WEBHOOK_TIMEOUT_MS),
    });
    await response.arrayBuffer();
    return response.status;
  }

  /** The order that a route's `:id` names. */
  protected orderIn(request: FastifyRequest): ShopOrder {
    const order = this.shop.orders.get(parameterIn(request, 'id'));
    if (!order) throw refusal(404, 'There is no such order.');
    return order;
  }

  #watchCalls(): void {
    const http = this.#http;
    http.removeAllContentTypeParsers();
    http.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => {
      done(null, body);
    });
    http.setErrorHandler((error: Error & { statusCode?: number }, _request, reply) => {
      const status = error.statusCode ?? 400;
      return reply.status(status).send(this.failureBody(status, error.message));
    });

    http.addHook('preHandler', async (request, reply) => {
      const { method, headers } = request;
      const host = headers['x-forwarded-host'];
      const url = new URL(request.url, typeof host === 'string' ? `https://${host}` : this.url);
      const received = {
        method,
        url,
        headers,
        body: typeof request.body === 'string' ? request.body : '',
      };
      const status = this.outage ?? (await this.intercept(received));
      if (status !== undefined)
        return reply.status(status).send(this.failureBody(status, 'Down for maintenance.'));
      this.#asReceived.set(request, received);
    });
    http.addHook('onSend', async (request, reply, payload) => {
      const received = this.#asReceived.get(request);
      const contentType = String(reply.getHeader('content-type') ?? '');
      const response = {
        status: reply.statusCode,
        contentType,
        body: typeof payload === 'string' ? payload : '',
      };
      if (received) await this.onExchange({ request: received, response });
      return payload;
    });
  }
}

/** Thrown in a route, it becomes the platform's own failure with this status. */
export function refusal(statusCode: number, message: string): Error {
  return Object.assign(new Error(message), { statusCode });
}

export function parameterIn({ params }: FastifyRequest, name: string): string {
  return z.string().parse(z.record(z.string(), z.string()).parse(params)[name]);
}

export function idIn(request: FastifyRequest, name = 'id'): number {
  return z.coerce.number().parse(parameterIn(request, name));
}

export function jsonOf({ body }: FastifyRequest): unknown {
  return JSON.parse(String(body));
}

export function formOf({ body }: FastifyRequest): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(String(body)));
}
