import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import * as protocol from '../../server/connectors/oblivia/protocol.ts';
import {
  isSigned,
  signatureHeaders,
  WEBHOOK_TARGET,
} from '../../server/connectors/oblivia/signature.ts';
import { randomToken, sameSecret } from '../../server/secrets.ts';
import type { ShopListing, ShopOrder } from '../shop.ts';
import { refusal, Simulator, type Delivery, type SimulatorOptions } from '../simulator.ts';

const PAGE_SIZE = 100;

/** The reference implementation of the Oblivia protocol, on loopback. */
export class Storefront extends Simulator {
  readonly type = 'oblivia';
  readonly #keys = {
    accessKey: 'packhouse',
    accessToken: randomToken(),
    signingKey: randomToken(),
  };
  /** Every accepted call, such as `POST /listings/batch`, with its body. */
  onCall: (target: string, body: unknown) => void | Promise<void> = () => undefined;

  static start(options: SimulatorOptions): Promise<Storefront> {
    return new Storefront(options).listen();
  }

  get settings(): Record<'storeUrl' | 'accessKey' | 'accessToken' | 'signingKey', string> {
    return { storeUrl: this.url, ...this.#keys };
  }

  get origins(): string[] {
    return [this.url];
  }

  protected failureBody(_status: number, error: string): object {
    return { error };
  }

  protected override deliveryOf(order: ShopOrder): Delivery {
    const body = JSON.stringify({ order });
    return {
      body,
      headers: signatureHeaders(
        this.#keys.signingKey,
        { target: WEBHOOK_TARGET, body },
        this.clock(),
      ),
    };
  }

  #authenticateCalls(http: FastifyInstance): void {
    http.addHook('preHandler', async (request) => {
      const target = `${request.method} ${request.url.slice(protocol.BASE_PATH.length)}`;
      const body = typeof request.body === 'string' ? request.body : '';
      const problem = this.#authenticationProblem(request, target, body);
      if (problem) throw refusal(401, problem);

      request.body = body === '' ? undefined : JSON.parse(body);
      await this.onCall(target, request.body);
    });
  }

  #authenticationProblem(
    { headers }: FastifyRequest,
    target: string,
    body: string,
  ): string | undefined {
    const { accessKey, accessToken, signingKey } = this.#keys;
    if (headers['x-oblivia-key'] !== accessKey) return 'Unknown access key.';
    if (!sameSecret(headers.authorization ?? '', `Bearer ${accessToken}`))
      return 'Wrong access token.';
    return isSigned(signingKey, { target, body }, headers, this.clock())
      ? undefined
      : 'Wrong signature.';
  }

  protected addRoutes(http: FastifyInstance): void {
    this.#authenticateCalls(http);
    const { shop } = this;
    const size = Math.min(PAGE_SIZE, this.pageSize);
    const path = (rest: string): string => protocol.BASE_PATH + rest;

    http.get(path('/store'), () => ({ name: this.name }));

    http.get(path('/listings'), ({ query }) => {
      const { items, next_cursor } = pageOf([...shop.listings.values()], () => true, query, size);
      return { listings: items.map(listingOf), next_cursor };
    });

    http.get(path('/orders'), ({ query }) => {
      const { updated_since } = z.object({ updated_since: z.iso.datetime() }).parse(query);
      const { items, next_cursor } = pageOf(
        [...shop.orders.values()],
        (order) => order.updated_at >= updated_since,
        query,
        size,
      );
      return { orders: items, next_cursor, as_of: this.clock().toISOString() };
    });

    http.post(path('/listings/batch'), ({ body }) => ({
      results: protocol.batchRequest.parse(body).updates.map(({ id, quantity, price }) => {
        const listing = shop.listings.get(id);
        if (!listing) return { id, error: 'This listing has been deleted.' };
        Object.assign(listing, { quantity, price: price ?? listing.price });
        return { id };
      }),
    }));

    http.put<{ Params: { id: string } }>(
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

    http.put(path('/webhook'), ({ body }) => {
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
  size: number,
): { items: Item[]; next_cursor: string | null } {
  let position = z
    .object({ cursor: z.coerce.number().int().min(0).default(0) })
    .parse(query).cursor;
  const items: Item[] = [];
  for (const item of all.slice(position)) {
    if (items.length === size) break;
    if (wanted(item)) items.push(item);
    position += 1;
  }
  return { items, next_cursor: position < all.length ? String(position) : null };
}

function listingOf(listing: ShopListing): z.input<typeof protocol.listing> {
  const { id, sku, title, price, quantity, barcode, variation } = listing;
  const variant_of = variation && { id: variation.of, title: variation.of };
  return { id, sku, title, price, quantity, barcode, variant_of, options: variation?.options };
}
