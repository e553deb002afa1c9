import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import {
  callText,
  expectForm,
  jsonIn,
  withQuery,
  type Answer,
  type Platform,
  type Query,
} from '../http.ts';
import type { ConnectorTools, Rate } from '../tools.ts';

const PAGE_SIZE = 250;
/** Within the smallest quota, of 150 calls in 30 seconds. */
const RATE: Rate = { perSecond: 4, burst: 30 };
const THROTTLED_TRIES = 3;

const v2Failure = z.array(z.object({ message: z.string() }));
const titled = z.object({ title: z.string() });
const v3Failure = z.object({
  title: z.string().optional(),
  batch_errors: z.array(titled).optional(),
});

const BIGCOMMERCE: Platform = {
  name: 'BigCommerce',
  reasonIn(body) {
    const v3 = v3Failure.safeParse(body).data;
    return (
      v3?.batch_errors?.[0]?.title ?? v3?.title ?? v2Failure.safeParse(body).data?.[0]?.message
    );
  },
  ownFailureIn({ response: { status, headers } }) {
    const resetMs = Number(headers.get('x-rate-limit-time-reset-ms'));
    if (status !== 429 || !(resetMs > 0)) return undefined;
    const retryAfterMs = Math.min(resetMs, MINUTE_MS);
    return new ChannelError('unavailable', 'BigCommerce asked us to slow down.', {
      status,
      retryAfterMs,
    });
  },
};

export interface Credentials {
  storeHash: string;
  accessToken: string;
}

export class BigCommerceApi {
  readonly tools: ConnectorTools;
  readonly #credentials: Credentials;
  readonly #waitsForQuota: boolean;

  constructor(credentials: Credentials, tools: ConnectorTools, { waitsForQuota = true } = {}) {
    this.#credentials = credentials;
    this.tools = tools;
    this.#waitsForQuota = waitsForQuota;
  }

  async call<Schema extends z.ZodType>(
    method: string,
    path: string,
    answer: Schema,
    body?: object,
  ): Promise<z.output<Schema>> {
    const send = (): Promise<Answer> => this.#send(method, path, body);
    const { response, text } = await (this.#waitsForQuota ? this.#withinQuota(send) : send());
    // An empty list of v2 has no body at all.
    return expectForm(BIGCOMMERCE, response.status === 204 ? [] : jsonIn(text), answer);
  }

  /** A list of v2 gives no total, and its longest page is not documented, so only an empty one is the end. */
  async allOfV2<Schema extends z.ZodType>(
    path: string,
    record: Schema,
  ): Promise<z.output<Schema>[]> {
    const all: z.output<Schema>[] = [];
    for (let page = 1; ; page++) {
      const items = await this.call(
        'GET',
        withQuery(path, { page, limit: PAGE_SIZE }),
        z.array(record),
      );
      if (items.length === 0) return all;
      all.push(...items);
    }
  }

  async pageOfV3<Schema extends z.ZodType>(
    path: string,
    query: Query & { page: number },
    record: Schema,
  ): Promise<{ items: z.output<Schema>[]; hasMore: boolean }> {
    const { data, meta } = await this.call(
      'GET',
      withQuery(path, { limit: PAGE_SIZE, ...query }),
      z.object({
        data: z.array(record),
        meta: z.object({ pagination: z.object({ total_pages: z.number() }) }),
      }),
    );
    return { items: data, hasMore: query.page < meta.pagination.total_pages };
  }

  async allOfV3<Schema extends z.ZodType>(
    path: string,
    query: Query,
    record: Schema,
  ): Promise<z.output<Schema>[]> {
    const all: z.output<Schema>[] = [];
    for (let page = 1; ; page++) {
      const { items, hasMore } = await this.pageOfV3(path, { ...query, page }, record);
      all.push(...items);
      if (!hasMore) return all;
    }
  }

  /** All of a store's apps share its quota, so pacing alone cannot keep within it. */
  async #withinQuota(send: () => Promise<Answer>): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      await this.tools.pace('calls', RATE);
      try {
        return await send();
      } catch (error) {
        const waitMs =
          error instanceof ChannelError && error.status === 429 ? error.retryAfterMs : undefined;
        if (waitMs === undefined || tries === THROTTLED_TRIES) throw error;
        await this.tools.wait(waitMs);
      }
    }
  }

  #send(method: string, path: string, body: object | undefined): Promise<Answer> {
    const { storeHash, accessToken } = this.#credentials;
    return callText(BIGCOMMERCE, () =>
      this.tools.fetch(`https://api.bigcommerce.com/stores/${storeHash}${path}`, {
        method,
        // Without `accept`, v2 answers in XML.
        headers: {
          accept: 'application/json',
          'content-type': 'application/json',
          'x-auth-token': accessToken,
        },
        body: body && JSON.stringify(body),
      }),
    );
  }
}
