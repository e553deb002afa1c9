import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Clock } from '../../domain/time.ts';
import * as protocol from '../../server/connectors/oblivia/protocol.ts';
import {
  isSigned,
  signatureHeaders,
  WEBHOOK_TARGET,
} from '../../server/connectors/oblivia/signature.ts';
import { randomToken, sameSecret } from '../../server/secrets.ts';
import { Shop, type ShopOrder } from './shop.ts';

const PAGE_SIZE = 100;
const WEBHOOK_TIMEOUT_MS = 10_000;

export interface StorefrontOptions {
  name: string;
  port?: number;
  numberPrefix?: string;
  clock?: Clock;
}

/** The reference implementation of the Oblivia protocol, on loopback. */
export class Storefront {
  readonly shop: Shop;
  readonly settings = {
    storeUrl: '',
    accessKey: 'packhouse',
    accessToken: randomToken(),
    signingKey: randomToken(),
  };
  /** Every accepted call, such as `POST /listings/batch`, with its body. */
  onCall: (target: string, body: unknown) => void | Promise<void> = () => undefined;
  /** While set, every call gets this status. */
  outage: number | undefined;
  webhookUrl: string | undefined;
  sendsWebhooks = true;

  readonly #http: FastifyInstance = Fastify({ forceCloseConnections: true });
  readonly #name: string;
  readonly #clock: Clock;

  private constructor({ name, numberPrefix, clock = () => new Date() }: StorefrontOptions) {
    this.#name = name;
    this.#clock = clock;
    this.shop = new Shop(clock, numberPrefix);
    this.shop.onOrderChange = (order) => {
      // A delivery that fails is not repeated: the next poll brings the order.
      if (this.sendsWebhooks && this.webhookUrl) this.deliver(order).catch(() => undefined);
    };
  }

  static async start(options: StorefrontOptions): Promise<Storefront> {
    const storefront = new Storefront(options);
    storefront.#authenticateCalls();
    storefront.#addRoutes();
    storefront.settings.storeUrl = await storefront.#http.listen({
      host: '127.0.0.1',
      port: options.port ?? 0,
    });
    return storefront;
  }

  async stop(): Promise<void> {
    this.sendsWebhooks = false;
    await this.#http.close();
  }

  /** Sends an order to the subscribed address, and gives the status of the answer. */
  async deliver(order: ShopOrder): Promise<number> {
    if (!this.webhookUrl) throw new Error('Nobody has subscribed to webhooks.');
    const body = JSON.stringify({ order });
    const signed = signatureHeaders(
      this.settings.signingKey,
      { target: WEBHOOK_TARGET, body },
      this.#clock(),
    );
    const headers = { 'content-type': 'application/json', ...signed };
    const signal = AbortSignal.timeout(WEBHOOK_TIMEOUT_MS);
    const response = await fetch(this.webhookUrl, { method: 'POST', headers, body, signal });
    await response.arrayBuffer();
    return response.status;
  }

  #authenticateCalls(): void {
    this.#http.addContentTypeParser(
      'application/json',
      { parseAs: 'string' },
      (_request, body, done) => {
        done(null, body);
      },
    );
    this.#http.setErrorHandler((error: Error, _request, reply) =>
      reply.status(400).send({ error: error.message }),
    );

    this.#http.addHook('preHandler', async (request, reply) => {
      if (this.outage !== undefined)
        return reply.status(this.outage).send({ error: 'Down for maintenance.' });
      const target = `${request.method} ${request.url.slice(protocol.BASE_PATH.length)}`;
      const body = typeof request.body === 'string' ? request.body : '';
      const problem = this.#authenticationProblem(request, target, body);
      if (problem) return reply.status(401).send({ error: problem });

      request.body = body === '' ? undefined : JSON.parse(body);
      await this.onCall(target, request.body);
    });
  }

  #authenticationProblem(
    { headers }: FastifyRequest,
    target: string,
    body: string,
  ): string | undefined {
    const { accessKey, accessToken, signingKey } = this.settings;
    if (headers['x-oblivia-key'] !== accessKey) return 'Unknown access key.';
    if (!sameSecret(headers.authorization ?? '', `Bearer ${accessToken}`))
      return 'Wrong access token.';
    return isSigned(signingKey, { target, body }, headers, this.#clock())
      ? undefined
      : 'Wrong signature.';
  }

  #addRoutes(): void {
    const { shop } = this;
    const path = (rest: string): string => protocol.BASE_PATH + rest;

    this.#http.get(path('/store'), () => ({ name: this.#name }));

    this.#http.get(path('/listings'), ({ query }) => {
      const { items, next_cursor } = pageOf([...shop.listings.values()], () => true, query);
      return { listings: items, next_cursor };
    });

    this.#http.get(path('/orders'), ({ query }) => {
      const { updated_since } = z.object({ updated_since: z.iso.datetime() }).parse(query);
      const { items, next_cursor } = pageOf(
        [...shop.orders.values()],
        (order) => order.updated_at >= updated_since,
        query,
      );
      return { orders: items, next_cursor, as_of: this.#clock().toISOString() };
    });

    this.#http.post(path('/listings/batch'), ({ body }) => ({
      results: protocol.batchRequest.parse(body).updates.map(({ id, quantity, price }) => {
        const listing = shop.listings.get(id);
        if (!listing) return { id, error: 'This listing has been deleted.' };
        Object.assign(listing, { quantity, price: price ?? listing.price });
        return { id };
      }),
    }));

    this.#http.put<{ Params: { id: string } }>(
      path('/orders/:id/shipment'),
      ({ params, body }, reply) => {
        const order = shop.orders.get(params.id);
        if (!order) return reply.status(404).send({ error: 'There is no such order.' });
        if (order.status === 'cancelled')
          return reply.status(409).send({ error: 'The order is cancelled.' });
        shop.change(order.id, { status: 'shipped', ...protocol.shipmentRequest.parse(body) });
        return {};
      },
    );

    this.#http.put(path('/webhook'), ({ body }) => {
      this.webhookUrl = protocol.webhookRequest.parse(body).url;
      return {};
    });
  }
}

/** The cursor is a position among all records, so one that changes between pages shifts no other. */
function pageOf<Item>(
  all: Item[],
  wanted: (item: Item) => boolean,
  query: unknown,
): { items: Item[]; next_cursor: string | null } {
  let position = z
    .object({ cursor: z.coerce.number().int().min(0).default(0) })
    .parse(query).cursor;
  const items: Item[] = [];
  for (const item of all.slice(position)) {
    if (items.length === PAGE_SIZE) break;
    if (wanted(item)) items.push(item);
    position += 1;
  }
  return { items, next_cursor: position < all.length ? String(position) : null };
}
