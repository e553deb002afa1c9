import rateLimit, { type FastifyRateLimitStore } from '@fastify/rate-limit';
import type { RouteOptions } from 'fastify';
import type { Db } from '../db/database.ts';
import { sha256 } from '../secrets.ts';
import type { Services } from '../services.ts';
import { RATE_LIMIT } from './limits.ts';
import type { Http } from './routes.ts';

interface Count {
  current: number;
  /** How much of the window is left, in milliseconds. */
  ttl: number;
}

/**
 * Counts calls to the routes that have a limit of their own across all servers. The general limit
 * protects each server by itself, and is not worth a write for every request.
 */
export async function shareRouteLimits(http: Http, { database }: Services): Promise<void> {
  if (database.location.kind !== 'postgres') return;

  class Store implements FastifyRateLimitStore {
    #route = '';

    incr(key: string, done: (error: Error | null, count?: Count) => void, windowMs: number): void {
      countCall(database.db, `limit/${sha256(`${this.#route} ${key}`)}`, windowMs).then((count) => {
        done(null, count);
      }, done);
    }

    child(options: object): Store {
      const { method, url } = (options as { routeInfo: RouteOptions }).routeInfo;
      const store = new Store();
      store.#route = `${String(method)} ${url}`;
      return store;
    }
  }
  // While the database is away, each server's own count still holds.
  await http.register(rateLimit, { ...RATE_LIMIT, global: false, store: Store, skipOnError: true });
}

async function countCall(db: Db, key: string, windowMs: number): Promise<Count> {
  const nowMs = Date.now();
  const { calls, until_ms } = await db
    .insertInto('rate_buckets')
    .values({ key, calls: 1, until_ms: nowMs + windowMs })
    .onConflict((conflict) =>
      conflict.column('key').doUpdateSet((eb) => {
        const whileOpen = eb.case().when('rate_buckets.until_ms', '>', nowMs);
        return {
          calls: whileOpen
            .then(eb('rate_buckets.calls', '+', 1))
            .else(1)
            .end(),
          until_ms: whileOpen
            .then(eb.ref('rate_buckets.until_ms'))
            .else(eb.ref('excluded.until_ms'))
            .end(),
        };
      }),
    )
    .returning(['calls', 'until_ms'])
    .executeTakeFirstOrThrow();
  return { current: calls, ttl: until_ms - nowMs };
}

/** A bucket whose time has passed is the same as none. */
export async function pruneRateBuckets({ database: { db }, clock }: Services): Promise<void> {
  await db.deleteFrom('rate_buckets').where('until_ms', '<', clock().getTime()).execute();
}
