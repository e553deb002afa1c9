import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { DatabaseUnavailable } from '../unavailable.ts';
import { connectionConfig, GIVE_UP_ON_SILENT_CLIENT } from './connection.ts';

const POOL_SIZE = 12;
/** PostgreSQL's codes for a connection that has failed, and for one that it has ended. */
const CONNECTION_ENDED = /^(080|57P)/;

/** A pool in which every way of losing the database is a `DatabaseUnavailable`. */
export function postgresPool(url: string): PostgresPool {
  const pool = new pg.Pool({ ...connectionConfig(url), max: POOL_SIZE });
  const prepared = new WeakSet<pg.PoolClient>();
  const broken = new WeakSet<pg.PoolClient>();
  // The pool drops an idle connection that is lost, and opens another when it needs one.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => broken.add(client)));

  function lend(client: pg.PoolClient): PostgresPoolClient {
    async function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
      try {
        if (!prepared.has(client)) {
          await client.query(GIVE_UP_ON_SILENT_CLIENT);
          prepared.add(client);
        }
        return await client.query(text, values);
      } catch (error) {
        if (CONNECTION_ENDED.test((error as { code?: string }).code ?? '')) broken.add(client);
        throw broken.has(client) ? new DatabaseUnavailable(error) : error;
      }
    }
    return {
      // Its other form takes a cursor, which nothing here uses.
      query: query as unknown as PostgresPoolClient['query'],
      release: (discard) => {
        client.release(discard === true || broken.has(client));
      },
    };
  }

  const connect = (): Promise<PostgresPoolClient> =>
    pool.connect().then(lend, (error: unknown) => {
      throw new DatabaseUnavailable(error);
    });
  return { connect, end: () => pool.end() };
}
