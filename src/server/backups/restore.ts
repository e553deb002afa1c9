import { randomUUID } from 'node:crypto';
import { chmodSync, copyFileSync, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { pino } from 'pino';
import type { Instant } from '../../domain/time.ts';
import { replacePostgres } from '../db/copy.ts';
import { openDatabase, type Database, type DatabaseLocation, type Db } from '../db/database.ts';
import { lockFolder } from '../db/folder-lock.ts';
import { adoptJobs } from '../db/job-transfer.ts';
import { appliedMigrations, migrate, needsUpgrade } from '../db/migrate.ts';
import { START_UP } from '../peers/peers.ts';
import { openSharing } from '../peers/sharing.ts';
import { backUpBefore } from './automatic.ts';
import { putInPlace, withScratchFile } from './backup.ts';
import { damageIn } from './verify.ts';

const IN_USE = 'Something is connected to this database. Stop its servers first.';

export interface Restore {
  file: string;
  dataDir: string;
  location: DatabaseLocation;
  /** Existing data may be replaced. */
  force: boolean;
  now: Instant;
}

/** A database whose server died has its latest commits in the log beside it. */
function copyWithLog(from: string, to: string): void {
  rmSync(`${to}-wal`, { force: true });
  for (const ending of existsSync(`${from}-wal`) ? ['', '-wal'] : ['']) {
    copyFileSync(from + ending, to + ending);
    chmodSync(to + ending, 0o600);
  }
}

/** Lends a checked and upgraded copy of a backup, whose own file is never written to. */
export function withBackup<Result>(
  file: string,
  beside: string,
  work: (copy: Database, copyFile: string) => Promise<Result>,
): Promise<Result> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  if (statSync(file).isDirectory()) throw new Error(`${file} is a folder. Name a backup in it.`);
  return withScratchFile(beside, async (scratch) => {
    copyWithLog(file, scratch);
    const copy = openDatabase({ kind: 'sqlite', file: scratch });
    try {
      const [damage] = await damageIn(copy);
      if (damage) throw new Error(`${file} is damaged, or is no backup: ${damage}`);
      if ((await appliedMigrations(copy)).length === 0)
        throw new Error(`${file} is no backup of Packhouse.`);
      if (await needsUpgrade(copy)) await migrate(copy);
      return await work(copy, scratch);
    } finally {
      await copy.close();
    }
  });
}

/** Nothing is replaced until the backup has proved sound. Gives the file in which what was replaced is kept. */
export async function restore(request: Restore): Promise<string | undefined> {
  const { file, dataDir, location, now } = request;
  const unlock = lockFolder(dataDir);
  try {
    return await withBackup(file, join(dataDir, 'restore'), async (copy, copyFile) => {
      await copy.transaction((db) => startAfresh(db, now));
      const kept = await setAside(request);
      if (location.kind === 'postgres') await fillPostgres(location, copy);
      else {
        await copy.close();
        putInPlace(copyFile, location.file);
      }
      return kept;
    });
  } finally {
    unlock();
  }
}

/** The world has gone on since the backup, and ids that were given out meanwhile will be given out again. */
async function startAfresh(db: Db, now: Instant): Promise<void> {
  await db.updateTable('accounts').set({ epoch: randomUUID() }).execute();
  await db.deleteFrom('sessions').execute();
  await db.deleteFrom('outgoing_mail').execute();
  // A batch that was under way has gone on to buy its labels.
  await db.deleteFrom('shipping_quotes').execute();
  await db
    .updateTable('tasks')
    .set({ status: 'failed', message: 'A backup was restored.' })
    .where((eb) => eb.and({ kind: 'labels', status: 'running' }))
    .execute();
  await db
    .updateTable('channels')
    .set({
      orders_first: 1,
      catching_up: 1,
      next_poll_at: now,
      swept_at: new Date(0).toISOString(),
    })
    .where('next_poll_at', 'is not', null)
    .execute();
}

async function setAside({ dataDir, location, force, now }: Restore): Promise<string | undefined> {
  const present = openDatabase(location);
  try {
    if (location.kind === 'postgres') await requireNobodyElse(present.db);
    const damage = await damageIn(present);
    if (damage.length === 0 && !(await hasAccounts(present))) return undefined;
    if (!force) throw new Error('There is data here already. Add --force to replace it.');
    if (damage.length === 0 || location.kind === 'postgres')
      return await backUpBefore('restore', present, dataDir, now);

    const kept = `${location.file}.damaged`;
    copyWithLog(location.file, kept);
    return kept;
  } finally {
    await present.close();
  }
}

async function hasAccounts(database: Database): Promise<boolean> {
  if ((await appliedMigrations(database)).length === 0) return false;
  return (await database.db.selectFrom('accounts').select('id').executeTakeFirst()) !== undefined;
}

/** The connections of a server that has just stopped take a moment to go. */
async function requireNobodyElse(postgres: Db): Promise<void> {
  const others = sql`
    select 1 from pg_stat_activity
    where datname = current_database() and backend_type = 'client backend' and pid != pg_backend_pid()`;
  for (let look = 0; look < 20; look++) {
    if ((await others.execute(postgres)).rows.length === 0) return;
    await setTimeout(100);
  }
  throw new Error(IN_USE);
}

/** A server that starts meanwhile waits until this has ended. */
async function fillPostgres(location: DatabaseLocation, copy: Database): Promise<void> {
  const target = openDatabase(location);
  const { peers, openQueue, close } = await openSharing(
    target,
    () => new Date(),
    pino(process.stderr),
  );
  try {
    await peers.exclusively(START_UP, async () => {
      if (!(await peers.isAlone())) throw new Error(IN_USE);
      await migrate(target);
      const queue = await openQueue();
      await target
        .transaction(async (db) => {
          await replacePostgres(db, copy.db);
          await adoptJobs(db, queue);
        })
        .finally(queue.close);
    });
  } finally {
    await close();
    await target.close();
  }
}
