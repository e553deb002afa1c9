import { Migrator, sql, type Kysely } from 'kysely';
import type { Database } from './database.ts';
import { createAccounts } from './migrations/0001-accounts.ts';
import { createCatalogue } from './migrations/0002-catalogue.ts';
import { createOrders } from './migrations/0003-orders.ts';
import { createLedger } from './migrations/0004-ledger.ts';
import { createMachinery } from './migrations/0005-machinery.ts';
import { createPurchasing } from './migrations/0006-purchasing.ts';
import { createPricing } from './migrations/0007-pricing.ts';
import { createPacking } from './migrations/0008-packing.ts';
import { createImports } from './migrations/0009-imports.ts';
import { createListingImports } from './migrations/0010-listing-imports.ts';
import { createChannelUpdates } from './migrations/0011-channel-updates.ts';
import { createReports } from './migrations/0012-reports.ts';
import { createShipping } from './migrations/0013-shipping.ts';
import { createTimeLogs } from './migrations/0014-time-logs.ts';
import { createRestores } from './migrations/0015-restores.ts';
import { createRateBuckets } from './migrations/0016-rate-buckets.ts';
import { addSetAside } from './migrations/0017-set-aside.ts';
import { addUnlinkedByHand } from './migrations/0018-unlinked-by-hand.ts';
import { addSalesSightings } from './migrations/0019-sales-sightings.ts';
import { addPushFailures } from './migrations/0020-push-failures.ts';
import { schemaKit, type SchemaKit } from './schema-kit.ts';

/** Applied in name order. A released migration is never edited: add another. */
const MIGRATIONS: Record<string, (kit: SchemaKit) => Promise<void>> = {
  '0001-accounts': createAccounts,
  '0002-catalogue': createCatalogue,
  '0003-orders': createOrders,
  '0004-ledger': createLedger,
  '0005-machinery': createMachinery,
  '0006-purchasing': createPurchasing,
  '0007-pricing': createPricing,
  '0008-packing': createPacking,
  '0009-imports': createImports,
  '0010-listing-imports': createListingImports,
  '0011-channel-updates': createChannelUpdates,
  '0012-reports': createReports,
  '0013-shipping': createShipping,
  '0014-time-logs': createTimeLogs,
  '0015-restores': createRestores,
  '0016-rate-buckets': createRateBuckets,
  '0017-set-aside': addSetAside,
  '0018-unlinked-by-hand': addUnlinkedByHand,
  '0019-sales-sightings': addSalesSightings,
  '0020-push-failures': addPushFailures,
};

export async function appliedMigrations({ db }: Database): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === 'kysely_migration')) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).sort();
}

/** Refuses a database from a newer version. A new one needs no upgrade. */
export async function needsUpgrade(database: Database): Promise<boolean> {
  const applied = await appliedMigrations(database);
  if (applied.some((name) => !Object.hasOwn(MIGRATIONS, name)))
    throw new Error(
      'The data is from a newer version of Packhouse, and has not been touched. Install that version.',
    );
  return applied.length > 0 && applied.length < Object.keys(MIGRATIONS).length;
}

/** Brings a database to the latest migration, or to the one named. */
export async function migrate({ db, location }: Database, last?: string): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, apply]) => {
    // Kysely wraps migrations in a transaction only on PostgreSQL.
    const up = (target: Kysely<unknown>): Promise<void> =>
      target.isTransaction
        ? apply(schemaKit(target, location.kind))
        : target.transaction().execute((trx) => apply(schemaKit(trx, location.kind)));
    return [name, { up }] as const;
  });
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };

  const migrator = new Migrator({ db, provider });
  const { error } = await (last ? migrator.migrateTo(last) : migrator.migrateToLatest());
  if (error !== undefined) throw error as Error;
}
