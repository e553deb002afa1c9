import rateLimit, { type FastifyRateLimitStore } from '@fastify/rate-limit';
import type { RouteOptions } from 'fastify';
import { sha256 } from '../secrets.ts';
import type { Services } from '../services.ts';
import { CallCounter, countCalls, type Count } from './call-counts.ts';
import { RATE_LIMIT } from './limits.ts';
import type { Http } from './routes.ts';

type Done = (error: Error | null, count?: Count) => void;

/**
 * Counts calls across all servers. A route with a limit of its own waits for the exact count. The
 * general limit is not worth that wait, and goes by a count that is a second old.
 */
export async function shareRateLimits(http: Http, { database, log }: Services): Promise<void> {
  if (database.location.kind !== 'postgres') return;
  const counter = new CallCounter(database.db, log);
  http.addHook('onClose', () => counter.close());

  class Store implements FastifyRateLimitStore {
    incr(key: string, done: Done, windowMs: number): void {
      done(null, counter.count(key, windowMs));
    }

    child(options: object): FastifyRateLimitStore {
      const { method, url } = (options as { routeInfo: RouteOptions }).routeInfo;
      return {
        incr(key: string, done: Done, windowMs: number) {
          const bucket = `limit/${sha256(`${String(method)} ${url} ${key}`)}`;
          countCalls(database.db, bucket, 1, windowMs).then((count) => {
            done(null, count);
          }, done);
        },
        child: (inner) => this.child(inner),
      };
    }
  }
  // While the database is away, each server's own count still holds.
  await http.register(rateLimit, { ...RATE_LIMIT, store: Store, skipOnError: true });
}

/** A bucket whose time has passed is the same as none. */
export async function pruneRateBuckets({ database: { db }, clock }: Services): Promise<void> {
  await db.deleteFrom('rate_buckets').where('until_ms', '<', clock().getTime()).execute();
}
