import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/time.ts';
import { money } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import { currencyCode } from '../fields.ts';
import { callText, expectForm, jsonIn, withQuery, type Platform } from '../http.ts';
import type { ConnectorTools, Rate } from '../tools.ts';

/** Within 300 calls in any minute. */
const RATE: Rate = { perSecond: 4, burst: 50 };
/** What going beyond that costs. */
const COOL_DOWN_MS = MINUTE_MS;

const failure = z.object({ subtype: z.string().nullish(), message: z.string().nullish() });

const SQUARESPACE: Platform = {
  name: 'Squarespace',
  reasonIn: (body) => failure.safeParse(body).data?.message ?? undefined,
  ownFailureIn({ response: { status }, text }) {
    if (status === 402)
      return new ChannelError('credentials', "The Squarespace site's subscription has expired.", {
        status,
      });
    if (status === 429)
      return new ChannelError('unavailable', 'Squarespace asked us to slow down.', {
        status,
        retryAfterMs: COOL_DOWN_MS,
      });
    // The other conflicts are about one variant's stock, and would come again.
    if (status === 409 && !failure.safeParse(jsonIn(text)).data?.subtype?.includes('STOCK'))
      return new ChannelError('unavailable', 'Squarespace was changing it at the same time.', {
        status,
      });
    return undefined;
  },
};

export const amount = z.object({ currency: currencyCode, value: money(3) });

/** An empty list may come as null. */
export function listOf<Schema extends z.ZodType>(item: Schema): z.ZodType<z.output<Schema>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const paged = z.looseObject({
  pagination: z.object({ hasNextPage: z.boolean(), nextPageCursor: z.string().nullish() }),
});

export class SquarespaceApi {
  readonly tools: ConnectorTools;
  readonly #apiKey: string;

  constructor(apiKey: string, tools: ConnectorTools) {
    this.#apiKey = apiKey;
    this.tools = tools;
  }

  async get<Schema extends z.ZodType>(path: string, answer: Schema): Promise<z.output<Schema>> {
    return expectForm(SQUARESPACE, jsonIn(await this.#send('GET', path)), answer);
  }

  async post(path: string, body: object, headers: Record<string, string> = {}): Promise<void> {
    await this.#send('POST', path, JSON.stringify(body), {
      ...headers,
      'content-type': 'application/json',
    });
  }

  /** A cursor holds the filters of its first page, and is refused if they come with it. */
  async page(
    path: string,
    field: string,
    filters: Record<string, string>,
    cursor: string | undefined,
  ): Promise<{ records: unknown[]; next: string | undefined }> {
    const { pagination, ...lists } = await this.get(
      withQuery(path, cursor === undefined ? filters : { cursor }),
      paged,
    );
    return {
      records: expectForm(SQUARESPACE, lists[field], z.array(z.unknown()).nullable()) ?? [],
      next: pagination.hasNextPage ? (pagination.nextPageCursor ?? undefined) : undefined,
    };
  }

  async #send(
    method: string,
    path: string,
    body?: string,
    more?: Record<string, string>,
  ): Promise<string> {
    // Squarespace refuses a call without a user agent, and slows one down that names only a library.
    const headers = {
      ...more,
      authorization: `Bearer ${this.#apiKey}`,
      'user-agent': 'Packhouse inventory sync',
    };
    await this.tools.pace('calls', RATE);
    const send = (): Promise<Response> =>
      this.tools.fetch(`https://api.squarespace.com${path}`, { method, headers, body });
    return (await callText(SQUARESPACE, send)).text;
  }
}
