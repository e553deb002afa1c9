import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { addMs, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import { callJson, type Platform } from '../http.ts';
import type { ConnectorTools, Renew } from '../tools.ts';

/** Walmart keeps a bucket for each operation. The hourly ones for prices are kept to in `prices.ts`. */
const PER_MINUTE = {
  token: 60,
  orders: 5000,
  acknowledge: 60,
  ship: 60,
  items: 60,
  inventories: 200,
  inventory: 200,
  wfsInventory: 100,
  price: 60,
  feed: 60,
  feedStatus: 5000,
};
type Operation = keyof typeof PER_MINUTE;

const LOCKED = 423;

const errorList = z.array(
  z.object({ code: z.string().default(''), description: z.string().optional() }),
);
export const errorsIn = z.union([
  z.object({ errors: z.object({ error: errorList }) }).transform(({ errors }) => errors.error),
  z.object({ errors: errorList }).transform(({ errors }) => errors),
  z.object({ error: errorList }).transform(({ error }) => error),
]);

/** Walmart answers a search that finds nothing with a 404. */
class NothingFound extends ChannelError {
  constructor() {
    super('refused', 'Walmart does not have it.', { status: 404 });
  }
}

export function unlessNothingFound(error: unknown): undefined {
  if (error instanceof NothingFound) return undefined;
  throw error;
}

export interface WalmartSettings {
  clientId: string;
  clientSecret: string;
  shipNode?: string;
  sandbox: boolean;
}

interface Call {
  method?: string;
  path: string;
  payload?: object;
}

export class WalmartApi {
  readonly tools: ConnectorTools;
  readonly settings: WalmartSettings;
  /** For each bucket that Walmart has said is empty, when it next has a call in it. */
  readonly #refillsAtMs = new Map<Operation, number>();

  constructor(settings: WalmartSettings, tools: ConnectorTools) {
    this.settings = settings;
    this.tools = tools;
  }

  async call<Schema extends z.ZodType>(
    operation: Operation,
    { method = 'GET', path, payload }: Call,
    answer: Schema,
  ): Promise<z.output<Schema>> {
    const perMinute = PER_MINUTE[operation];
    await this.tools.pace(operation, { perSecond: perMinute / 60, burst: perMinute / 4 });
    await this.tools.wait(Math.min(this.emptyForMs(operation), MINUTE_MS));

    return this.tools.withToken(this.#renew, (token) => {
      const headers = { 'wm_sec.access_token': token, 'content-type': 'application/json' };
      const body = payload && JSON.stringify(payload);
      return this.#send(operation, path, { method, headers, body }, answer);
    });
  }

  /** How long it is until a call of this kind will be allowed, by Walmart's last answer. */
  emptyForMs(operation: Operation): number {
    const leftMs = (this.#refillsAtMs.get(operation) ?? 0) - this.tools.clock().getTime();
    return Math.min(Math.max(0, leftMs), HOUR_MS);
  }

  #send<Schema extends z.ZodType>(
    operation: Operation,
    path: string,
    request: { method: string; headers: Record<string, string>; body?: string | URLSearchParams },
    answer: Schema,
  ): Promise<z.output<Schema>> {
    const host = this.settings.sandbox ? 'sandbox' : 'marketplace';
    const headers = {
      ...request.headers,
      accept: 'application/json',
      'wm_qos.correlation_id': randomUUID(),
      'wm_svc.name': 'Walmart Marketplace',
    };
    const platform: Platform = {
      name: 'Walmart',
      reasonIn: (body) => errorsIn.safeParse(body).data?.[0]?.description,
      ownFailureIn: ({ response, text }) => {
        this.#noteBucket(operation, response);
        return this.#failureIn(operation, response.status, text);
      },
    };
    const url = `https://${host}.walmartapis.com${path}`;
    return callJson(platform, () => this.tools.fetch(url, { ...request, headers }), answer);
  }

  #noteBucket(operation: Operation, { status, headers }: Response): void {
    const refill = headers.get('x-next-replenishment-time') ?? headers.get('x-next-replenish-time');
    if (status === 429 || headers.get('x-current-token-count') === '0')
      this.#refillsAtMs.set(operation, Number(refill) || 0);
  }

  #failureIn(operation: Operation, status: number, text: string): ChannelError | undefined {
    if (status === 404 && text.includes('CONTENT_NOT_FOUND')) return new NothingFound();
    if (status === LOCKED)
      return new ChannelError('unavailable', 'Walmart is busy with that record.', { status });
    if (status !== 429) return undefined;
    const retryAfterMs = this.emptyForMs(operation) || undefined;
    return new ChannelError('unavailable', 'Walmart asked us to slow down.', {
      status,
      retryAfterMs,
    });
  }

  readonly #renew: Renew = async () => {
    const { clientId, clientSecret } = this.settings;
    const request = {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}` },
      body: new URLSearchParams({ grant_type: 'client_credentials' }),
    };
    const now = this.tools.clock().toISOString();
    try {
      const grant = z.object({ access_token: z.string(), expires_in: z.number() });
      const { access_token, expires_in } = await this.#send('token', '/v3/token', request, grant);
      return { accessToken: access_token, expiresAt: addMs(now, expires_in * SECOND_MS) };
    } catch (error) {
      throw isFault(error, 'refused') ? new ChannelError('credentials', error.message) : error;
    }
  };
}
