import { z } from 'zod';
import type { Instant } from '../../../domain/time.ts';
import { sha256 } from '../../secrets.ts';
import { callJson, type Platform } from '../http.ts';
import type { ConnectorTools } from '../tools.ts';

/** Later versions reshape the inventory calls. */
export const SQUARE_VERSION = '2025-08-20';
/** Square publishes no limit. */
const RATE = { perSecond: 10, burst: 20 };

const failure = z.object({
  errors: z.array(z.object({ code: z.string(), detail: z.string().optional() })),
});

const SQUARE: Platform = {
  name: 'Square',
  reasonIn(body) {
    const [first] = failure.safeParse(body).data?.errors ?? [];
    return first?.detail ?? first?.code;
  },
};

/** Square leaves an empty list out. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

/** The key follows from the content, so a repeated write has the same one, and no other write does. */
export function withIdempotencyKey(payload: object): object {
  return { idempotency_key: sha256(JSON.stringify(payload)), ...payload };
}

export class SquareApi {
  readonly tools: ConnectorTools;
  readonly #base: string;
  readonly #accessToken: string;
  #answeredAt: Instant | undefined;

  constructor(settings: { accessToken: string; sandbox: boolean }, tools: ConnectorTools) {
    this.tools = tools;
    this.#base = `https://connect.${settings.sandbox ? 'squareupsandbox' : 'squareup'}.com/v2`;
    this.#accessToken = settings.accessToken;
  }

  /** The second in which Square last answered, by its own clock. */
  get answeredAt(): Instant {
    return this.#answeredAt ?? this.tools.clock().toISOString();
  }

  async call<Schema extends z.ZodType>(
    method: string,
    path: string,
    answer: Schema,
    payload?: object,
  ): Promise<z.output<Schema>> {
    await this.tools.pace('calls', RATE);
    const headers = {
      authorization: `Bearer ${this.#accessToken}`,
      'square-version': SQUARE_VERSION,
      ...(payload && { 'content-type': 'application/json' }),
    };
    const send = async (): Promise<Response> => {
      const body = payload && JSON.stringify(payload);
      const response = await this.tools.fetch(this.#base + path, { method, headers, body });
      const atMs = Date.parse(response.headers.get('date') ?? '');
      this.#answeredAt = Number.isNaN(atMs) ? undefined : new Date(atMs).toISOString();
      return response;
    };
    return callJson(SQUARE, send, answer);
  }
}
