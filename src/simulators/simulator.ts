import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Clock } from '../domain/time.ts';
import { SimulatedService } from './service.ts';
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

/** A signed message from the platform about an order. */
export interface Delivery {
  headers: Record<string, string>;
  body: string;
}

/**
 * A platform on loopback. Its state is a `Shop`, which is the same for every platform, so that one
 * suite of tests and the demo can drive them all. A subclass shows that state in the platform's terms.
 */
export abstract class Simulator extends SimulatedService {
  readonly shop: Shop;
  webhookUrl: string | undefined;
  sendsWebhooks = true;

  protected readonly name: string;
  protected readonly clock: Clock;
  protected readonly pageSize: number;

  constructor({
    name,
    numberPrefix,
    port,
    pageSize = Infinity,
    clock = () => new Date(),
  }: SimulatorOptions) {
    super(port);
    this.name = name;
    this.clock = clock;
    this.pageSize = pageSize;
    this.shop = new Shop(clock, numberPrefix);
    this.shop.onOrderChange = (order) => {
      // A delivery that fails is not repeated: the next poll brings the order.
      if (this.sendsWebhooks && this.webhookUrl) this.deliver(order).catch(() => undefined);
    };
  }

  protected deliveryOf?(order: ShopOrder): Delivery;

  override async stop(): Promise<void> {
    this.sendsWebhooks = false;
    await super.stop();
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
