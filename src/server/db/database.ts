import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { SqliteDialect } from './sqlite-dialect.ts';
import type { Tables } from './tables.ts';

export type Db = Kysely<Tables>;

export type DatabaseLocation = { kind: 'sqlite'; file: string } | { kind: 'postgres'; url: string };

export interface Database {
  location: DatabaseLocation;
  /** For single statements. Inside a transaction use that instead, or SQLite waits for ever. */
  db: Db;
  /** Runs reads that must all see the same state. */
  snapshot: <Result>(work: (db: Db) => Promise<Result>) => Promise<Result>;
  transaction: <Result>(work: (db: Db) => Promise<Result>) => Promise<Result>;
  close: () => Promise<void>;
}

export function locateDatabase(dataDir: string, url: string | undefined): DatabaseLocation {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (cause) {
    const advice = 'Mend its permissions, or choose another with --data.';
    throw new Error(`The data folder ${dataDir} cannot be written to. ${advice}`, { cause });
  }
  if (url) return { kind: 'postgres', url };
  return { kind: 'sqlite', file: join(dataDir, 'packhouse.sqlite') };
}

export function openDatabase(location: DatabaseLocation): Database {
  const dialect =
    location.kind === 'sqlite' ? new SqliteDialect(location.file) : postgresDialect(location.url);
  const db = new Kysely<Tables>({ dialect });
  return {
    location,
    db,
    snapshot: (work) =>
      db
        .transaction()
        .setIsolationLevel('repeatable read')
        .setAccessMode('read only')
        .execute(work),
    transaction: (work) => db.transaction().execute(work),
    close: () => db.destroy(),
  };
}

function postgresDialect(url: string): PostgresDialect {
  // Every integer that we store or sum is a safe one, so none needs to arrive as a string.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({ connectionString: url, types, max: 12 });
  // A lost connection is dropped from the pool, and the query that used it reports the cause.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new PostgresDialect({ pool });
}
