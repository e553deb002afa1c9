import { Migrator, type Kysely } from 'kysely';
import type { Database } from './database.ts';
import { createFirstTables } from './migrations/0001-first-tables.ts';
import { schemaKit, type SchemaKit } from './schema-kit.ts';

/** Applied in name order. A released migration is never edited: add another. */
const MIGRATIONS: Record<string, (kit: SchemaKit) => Promise<void>> = {
  '0001-first-tables': createFirstTables,
};

export async function migrate({ db, location }: Database): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, apply]) => {
    // Kysely wraps migrations in a transaction only on PostgreSQL.
    const up = (target: Kysely<unknown>): Promise<void> =>
      target.isTransaction
        ? apply(schemaKit(target, location.kind))
        : target.transaction().execute((trx) => apply(schemaKit(trx, location.kind)));
    return [name, { up }] as const;
  });
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };

  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error !== undefined) throw error as Error;
}
