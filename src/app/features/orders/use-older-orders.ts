import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { Order } from '../../../domain/wire/order.ts';
import { api, explain, type Failure } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { connection } from '../../state/connection.ts';
import { SearchCache, type Found } from './search-cache.ts';

interface Page {
  orders: { data: Order[]; next_cursor: string | null };
  total: number;
}

/** By workspace, so that a cache ends with its sign-in. */
const caches = new WeakMap<object, SearchCache>();

async function withNextPage(
  query: string,
  found: Found | undefined,
  perPage = 100,
): Promise<Found | Failure> {
  const cursor = found?.nextCursor ? `&cursor=${found.nextCursor}` : '';
  const sinceMs = found?.sinceMs ?? Date.now();
  const page = await api<Page>('GET', `/api/orders?${query}&perPage=${perPage}${cursor}`);
  if (!page.success) return page;
  const orders = [...(found?.orders ?? []), ...page.orders.data];
  const nextCursor = orders.length < page.total ? page.orders.next_cursor : null;
  return { orders, total: page.total, nextCursor, sinceMs };
}

/** Every order that matches, for an export. It throws rather than give a part of them. */
export async function fetchAllOrders(query: string): Promise<Order[]> {
  let found: Found | undefined;
  do {
    const next = await withNextPage(query, found, 500);
    if ('success' in next) throw new Error(explain(next));
    found = next;
  } while (found.nextCursor !== null);
  return found.orders;
}

export interface OlderOrders {
  found: Found | undefined;
  failure: Failure | undefined;
  loading: boolean;
  /** Fetches the next page, or tries again the one that failed. */
  more: () => void;
}

interface Progress {
  key: string | null;
  /** The latest call for more. The first page needs none. */
  request?: { after: Found | undefined };
  answer?: { to: Progress['request']; found?: Found; failure?: Failure };
}

/** The server's part of a search, a page at a time. A null query asks for nothing. */
export function useOlderOrders(query: string | null): OlderOrders {
  const { workspace, account } = useApp();
  const offline = useSnapshot(connection).status === 'offline';
  // What the server sends depends on the permissions, so they are part of the key.
  const key = query === null ? null : `${account.permissions.join()} ${query}`;
  const [progress, setProgress] = useState<Progress>({ key });
  // Coming back to an earlier query goes through the cache, which knows how old its answer is.
  if (progress.key !== key) setProgress({ key });
  const { request, answer } = progress.key === key ? progress : {};

  useEffect(() => {
    if (key === null || query === null) return;
    const cache = caches.get(workspace) ?? new SearchCache();
    caches.set(workspace, cache);
    const cached = cache.get(key, Date.now());
    const isEnough = cached && cached.orders.length > (request?.after?.orders.length ?? -1);
    let current = true;

    void Promise.resolve(isEnough ? cached : withNextPage(query, request?.after)).then((result) => {
      if (!('success' in result)) cache.set(key, result);
      const outcome =
        'success' in result ? { found: request?.after, failure: result } : { found: result };
      if (current) setProgress({ key, request, answer: { to: request, ...outcome } });
    });
    return () => {
      current = false;
    };
  }, [workspace, key, query, request, offline]);

  return {
    found: answer?.found,
    failure: answer?.failure,
    loading: key !== null && (!answer || answer.to !== request),
    more: () => setProgress({ key, answer, request: { after: answer?.found } }),
  };
}
