import { existsSync } from 'node:fs';
import { openDatabase, sqliteFileIn } from '../db/database.ts';
import { appliedMigrations } from '../db/migrate.ts';
import { keyFileIn } from '../secrets.ts';
import { serviceOptions } from './options.ts';

// Keeps a mistyped folder from becoming a new, empty shop with a key of its own.

const ADVICE = 'Check --data, or start a shop with "packhouse account create".';

/** Says why there is no shop to open, and creates nothing. */
export async function absenceOfShop(data: string): Promise<string | undefined> {
  const { dataDir, databaseUrl } = serviceOptions(data);
  if (!databaseUrl)
    return existsSync(sqliteFileIn(dataDir))
      ? undefined
      : `There is no Packhouse database in ${dataDir}.`;

  const database = openDatabase({ kind: 'postgres', url: databaseUrl });
  const applied = await appliedMigrations(database).finally(database.close);
  return applied.length > 0 ? undefined : 'There is no Packhouse database at DATABASE_URL.';
}

export async function requireShop(data: string, { needsKey = true } = {}): Promise<void> {
  const absence = await absenceOfShop(data);
  if (absence) throw new Error(`${absence} ${ADVICE}`);

  // Beside PostgreSQL the database does not show that the folder is the right one.
  const { dataDir, databaseUrl } = serviceOptions(data);
  if (databaseUrl && (needsKey || !existsSync(dataDir))) requireKey(data);
}

export function requireKey(data: string): void {
  const { dataDir, secretKey } = serviceOptions(data);
  if (secretKey === undefined && !existsSync(keyFileIn(dataDir)))
    throw new Error(
      `There is no secret.key in ${dataDir}. Check --data, or set PACKHOUSE_SECRET_KEY.`,
    );
}
