import { SECOND_MS } from '../../../domain/time.ts';
import type { Order } from '../../../domain/wire/order.ts';

const MAX_AGE_MS = 300 * SECOND_MS;

/** The pages of one query that have been fetched so far. */
export interface Found {
  orders: Order[];
  total: number;
  nextCursor: string | null;
  /** When the first page was fetched. Later pages do not make that one any fresher. */
  sinceMs: number;
}

/** The server's answers by query, each reused for at most 300 seconds. It lives in memory only. */
export class SearchCache {
  readonly #found = new Map<string, Found>();

  get(query: string, nowMs: number): Found | undefined {
    for (const [key, { sinceMs }] of this.#found)
      if (nowMs - sinceMs >= MAX_AGE_MS || nowMs < sinceMs) this.#found.delete(key);
    return this.#found.get(query);
  }

  set(query: string, found: Found): void {
    this.#found.set(query, found);
  }
}
