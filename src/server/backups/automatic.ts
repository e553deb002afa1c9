import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Instant } from '../../domain/time.ts';
import type { Database } from '../db/database.ts';
import { migrate, needsUpgrade } from '../db/migrate.ts';
import type { Peers } from '../peers/peers.ts';
import type { Services } from '../services.ts';
import { backUp } from './backup.ts';

const DAILY = /^daily-[\d-]+\.sqlite$/;
const UNFINISHED = /^daily-.*\.partial/;

/** Keeps what is about to be changed for good, and gives the file's name. */
export async function backUpBefore(
  what: 'upgrade' | 'restore',
  database: Database,
  dataDir: string,
  now: Instant,
): Promise<string> {
  const file = join(
    dataDir,
    'backups',
    `before-${what}-${now.slice(0, 19).replaceAll(':', '')}.sqlite`,
  );
  await backUp(database, file);
  return file;
}

export async function upgrade(
  database: Database,
  peers: Peers,
  dataDir: string,
  now: Instant,
): Promise<void> {
  if (await needsUpgrade(database)) {
    if (!(await peers.isAlone()))
      throw new Error(
        'This version has to upgrade the database, which an earlier one is serving. Stop the other servers first.',
      );
    await backUpBefore('upgrade', database, dataDir, now);
  }
  await migrate(database);
}

/** Makes today's backup if there is none, and only then deletes the oldest. */
export async function backUpDaily({
  database,
  dataDir,
  operator,
  clock,
  log,
}: Services): Promise<void> {
  const { keepBackups = 0 } = operator;
  const folder = join(dataDir, 'backups');
  const file = join(folder, `daily-${clock().toISOString().slice(0, 10)}.sqlite`);
  if (keepBackups === 0 || existsSync(file)) return;
  // An empty database, as on a lost volume, must not crowd out the backups that could bring it back.
  const accounts = database.db.selectFrom('accounts').select('id').where('is_demo', '=', 0);
  if (!(await accounts.executeTakeFirst())) return;

  await backUp(database, file);
  log.info({ file }, 'backup made');
  const names = readdirSync(folder).sort();
  const old = names.filter((name) => DAILY.test(name)).slice(0, -keepBackups);
  for (const name of [...old, ...names.filter((each) => UNFINISHED.test(each))])
    rmSync(join(folder, name));
}
