import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { copyTables, tablesOf } from '../db/copy.ts';
import { openDatabase, type Database } from '../db/database.ts';
import { waitingJobs } from '../db/job-transfer.ts';
import { appliedMigrations, migrate } from '../db/migrate.ts';

/**
 * Writes the database as it is at one moment, while it stays in use. A backup is a SQLite database,
 * whichever kind it was made from. It appears under its name only when it is whole.
 */
export async function backUp(database: Database, file: string): Promise<void> {
  await withScratchFile(file, async (partial) => {
    const { location } = database;
    if (location.kind === 'sqlite') await copySqlite(location.file, partial);
    else await copyPostgres(database, partial);
    putInPlace(partial, file);
  });
}

/** Lends an empty file beside `file`, which only its owner can read. */
export async function withScratchFile<Result>(
  file: string,
  work: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const scratch = `${file}.${randomUUID().slice(0, 8)}.partial`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(scratch, '', { mode: 0o600 });
  try {
    return await work(scratch);
  } finally {
    for (const ending of ['', '-wal', '-shm']) rmSync(scratch + ending, { force: true });
  }
}

export function putInPlace(scratch: string, file: string): void {
  const descriptor = openSync(scratch, 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
  // The log of the database that was there would be played into the new one.
  for (const ending of ['-wal', '-shm']) rmSync(file + ending, { force: true });
  renameSync(scratch, file);
}

async function copySqlite(from: string, to: string): Promise<void> {
  const source = new Sqlite(from, { fileMustExist: true });
  try {
    // Without a read that stays open, the copy would begin again after each write.
    source.exec('begin; select count(*) from sqlite_master');
    await source.backup(to);
  } finally {
    source.close();
  }
}

async function copyPostgres(source: Database, file: string): Promise<void> {
  const target = openDatabase({ kind: 'sqlite', file });
  try {
    await migrate(target, (await appliedMigrations(source)).at(-1));
    const tables = await tablesOf(target.db);
    await sql`pragma foreign_keys = off`.execute(target.db);
    await source.snapshot((from) =>
      target.transaction(async (to) => {
        await copyTables(from, to, tables);
        for (const job of await waitingJobs(from))
          await to.insertInto('jobs').values(job).execute();
      }),
    );
  } finally {
    await target.close();
  }
}
