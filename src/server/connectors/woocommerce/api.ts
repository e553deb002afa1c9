import { z } from 'zod';
import { ChannelError } from '../channel-error.ts';
import { entityProse } from '../fields.ts';
import {
  callText,
  expectForm,
  jsonIn,
  retryAfterIn,
  withQuery,
  type Platform,
  type Query,
} from '../http.ts';
import type { ConnectorTools } from '../tools.ts';
import { authenticate, type Keys } from './authentication.ts';

const NAMESPACE = '/wc/v3';
const MAX_PAGE_SIZE = 100;

export const failure = z.object({ code: z.string(), message: entityProse(200) });

const NO_API = `WooCommerce's API was not found at this address. Check it, and whether the site has plain permalinks.`;
const NOT_SIGNED_IN =
  'WooCommerce did not accept the credentials. If the key is right and its user may manage the store, choose another way of sending the keys.';

const WOOCOMMERCE: Platform = {
  name: 'WooCommerce',
  reasonIn: (body) => failure.safeParse(body).data?.message,

  /** Firewalls, caches and plug-ins answer in the store's place with any status. That says nothing of a listing or the keys. */
  ownFailureIn({ response: { status, headers }, text }) {
    const body = jsonIn(text);
    const code = failure.safeParse(body).data?.code;
    if (code === 'rest_no_route' || (status === 404 && code === undefined))
      return new ChannelError('unavailable', NO_API, { status });
    if (status === 401 && code?.startsWith('woocommerce_rest_cannot_'))
      return new ChannelError('credentials', NOT_SIGNED_IN, { status });

    const isFromTheStore = status < 400 ? body !== undefined : code !== undefined;
    const isRedirect = status >= 300 && status < 400;
    if (isFromTheStore || isRedirect || status === 429) return undefined;
    return new ChannelError(
      'unavailable',
      `The store answered with a page instead of data (HTTP ${status}). A firewall, cache or maintenance mode may be in the way.`,
      { status, retryAfterMs: retryAfterIn(headers) },
    );
  },
};

export interface Site extends Keys {
  /** Without a slash at its end. */
  storeUrl: string;
  plainPermalinks: boolean;
}

export class WooCommerceApi {
  readonly #site: Site;
  readonly #tools: ConnectorTools;

  constructor(site: Site, tools: ConnectorTools) {
    this.#site = site;
    this.#tools = tools;
  }

  async call<Schema extends z.ZodType>(
    method: string,
    path: string,
    answer: Schema,
    body?: object,
  ): Promise<z.output<Schema>> {
    return expectForm(WOOCOMMERCE, (await this.#send(method, path, {}, body)).json, answer);
  }

  async page<Schema extends z.ZodType>(
    path: string,
    query: Query & { page: number },
    record: Schema,
  ): Promise<{ items: z.output<Schema>[]; hasMore: boolean }> {
    const sized = { per_page: MAX_PAGE_SIZE, ...query };
    const { json, headers } = await this.#send('GET', path, sized);
    const items = expectForm(WOOCOMMERCE, json, z.array(record));
    const pages = headers.get('x-wp-totalpages');
    // A proxy may drop the header. A short page is then the last.
    const hasMore = pages === null ? items.length === sized.per_page : query.page < Number(pages);
    return { items, hasMore };
  }

  async all<Schema extends z.ZodType>(
    path: string,
    query: Query,
    record: Schema,
  ): Promise<z.output<Schema>[]> {
    const all: z.output<Schema>[] = [];
    for (let page = 1; ; page++) {
      const { items, hasMore } = await this.page(
        path,
        { ...query, orderby: 'id', order: 'asc', page },
        record,
      );
      all.push(...items);
      if (!hasMore) return all;
    }
  }

  async #send(
    method: string,
    path: string,
    query: Query,
    payload?: object,
  ): Promise<{ json: unknown; headers: Headers }> {
    const { storeUrl, plainPermalinks } = this.#site;
    const address = plainPermalinks
      ? withQuery(`${storeUrl}/`, { rest_route: NAMESPACE + path, ...query })
      : withQuery(`${storeUrl}/wp-json${NAMESPACE}${path}`, query);
    const { url, headers } = authenticate(
      this.#site,
      method,
      new URL(address),
      this.#tools.clock(),
    );
    const { response, text } = await callText(WOOCOMMERCE, () =>
      this.#tools.fetch(url, {
        method,
        headers: {
          ...headers,
          accept: 'application/json',
          'cache-control': 'no-cache',
          'user-agent': 'Packhouse',
          ...(payload && { 'content-type': 'application/json' }),
        },
        body: payload && JSON.stringify(payload),
      }),
    );
    return { json: jsonIn(text), headers: response.headers };
  }
}
