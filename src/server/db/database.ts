import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, PostgresAdapter, PostgresDialect } from 'kysely';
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

export function isPostgres(db: Db): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** What stands for the value at this index in a statement that is written by hand. */
export function placeholder(db: Db, index: number): string {
  return isPostgres(db) ? `$${index + 1}` : '?';
}

export function sqliteFileIn(dataDir: string): string {
  return join(dataDir, 'packhouse.sqlite');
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
  return { kind: 'sqlite', file: sqliteFileIn(dataDir) };
}

/** The driver is loaded at the first query, so that threads on SQLite start without it. */
function postgresDialect(url: string): PostgresDialect {
  return new PostgresDialect({
    pool: async () => (await import('./postgres/pool.ts')).postgresPool(url),
  });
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
