import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { backUp } from '../backups/backup.ts';
import { restore, withBackup } from '../backups/restore.ts';
import { damageIn, keyMismatches, stockMismatches } from '../backups/verify.ts';
import { locateDatabase, openDatabase, sqliteFileIn, type Database } from '../db/database.ts';
import { needsUpgrade } from '../db/migrate.ts';
import { openVault } from '../secrets.ts';
import { prepareTarget } from './backup-target.ts';
import { requireKey, requireShop } from './existing-shop.ts';
import { dataOption, serviceOptions } from './options.ts';

interface Options {
  data: string;
  force?: boolean;
}

export function dataCommands(): Command[] {
  return [
    new Command('backup')
      .description('write a backup, also while the server runs')
      .argument('<file>')
      .option('--force', 'replace the file if it exists')
      .action(backUpTo),
    new Command('restore')
      .description('put a backup in place of the database, while no server runs')
      .argument('<file>')
      .option('--force', 'replace existing data')
      .action(restoreFrom),
    new Command('verify')
      .description('check the database, or a backup, and that stock equals its ledger')
      .argument('[file]')
      .action(verify),
  ].map((command) => command.addOption(dataOption()));
}

/** Opens the database as it is, without upgrading it. */
async function withDatabase<Result>(
  data: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const { dataDir, databaseUrl } = serviceOptions(data);
  const database = openDatabase(locateDatabase(dataDir, databaseUrl));
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

async function backUpTo(file: string, { data, force = false }: Options): Promise<void> {
  await requireShop(data, { needsKey: false });
  await withDatabase(data, (database) => {
    prepareTarget(file, data, force);
    return backUp(database, resolve(file));
  });
  console.log(`Wrote ${file}. It does not hold the secret key: keep a copy of that elsewhere.`);
}

async function mismatchesIn({ db }: Database, data: string): Promise<string[]> {
  const { dataDir, secretKey } = serviceOptions(data);
  const vault = openVault(dataDir, secretKey);
  return [...(await stockMismatches(db)), ...(await keyMismatches(db, vault))];
}

async function restoreFrom(file: string, { data, force = false }: Options): Promise<void> {
  const { dataDir, databaseUrl } = serviceOptions(data);
  const location = locateDatabase(dataDir, databaseUrl);
  const kept = await restore({ file, dataDir, location, force, now: new Date().toISOString() });
  const notes = await withDatabase(data, (database) => mismatchesIn(database, data));
  if (kept) notes.unshift(`What was there before is kept in ${kept}.`);
  if (databaseUrl && existsSync(sqliteFileIn(dataDir)))
    notes.push(
      `Move ${sqliteFileIn(dataDir)} away. A server started without DATABASE_URL would send its old stock to the channels.`,
    );
  console.log([`Restored ${file}.`, ...notes].join('\n'));
}

async function verify(file: string | undefined, { data }: Options): Promise<void> {
  async function problemsOf(database: Database): Promise<string[]> {
    const damage = await damageIn(database);
    if (damage.length > 0) return damage;
    if (await needsUpgrade(database))
      return ['It is from an earlier version. Start the server once to upgrade it.'];
    return mismatchesIn(database, data);
  }

  if (file === undefined) await requireShop(data);
  requireKey(data);
  const { dataDir } = serviceOptions(data);
  const scratch = existsSync(dataDir)
    ? join(dataDir, 'verify')
    : join(tmpdir(), 'packhouse-verify');
  const problems = await (file === undefined
    ? withDatabase(data, problemsOf)
    : withBackup(file, scratch, problemsOf));
  if (problems.length > 0) throw new Error(['The check failed.', ...problems].join('\n'));
  console.log('The database is sound, and stock equals its ledger.');
}
