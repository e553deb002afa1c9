import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { messageOf } from '../../domain/refusal.ts';
import { locateDatabase, openDatabase } from '../db/database.ts';
import { lockFolder } from '../db/folder-lock.ts';
import { needsUpgrade } from '../db/migrate.ts';
import { openServices, type ServiceOptions, type Services } from '../services.ts';
import { checkPostgres } from './check-postgres.ts';
import { forgetEmptyVariables, logLevel, readSwitches, secretKey } from './environment.ts';

export function dataOption(): Option {
  return new Option('--data <dir>', 'folder for the database and the secret key')
    .env('PACKHOUSE_DATA')
    .default('data');
}

/** Has every command check its environment before it touches any data. */
export function checkSettings(program: Command): Command {
  return program
    .hook('preSubcommand', forgetEmptyVariables)
    .hook('preAction', async (_program, command) => {
      readSwitches(command);
      if (process.env.DATABASE_URL) await checkPostgres(process.env.DATABASE_URL);
    });
}

export function serviceOptions(dataDir: string): ServiceOptions {
  return {
    dataDir: resolve(dataDir),
    databaseUrl: process.env.DATABASE_URL,
    secretKey: secretKey(),
    logLevel: logLevel(),
  };
}

export async function withServices<Result>(
  dataDir: string,
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  const options = serviceOptions(dataDir);
  await refuseUpgradeUnderServer(options);
  const services = await openServices(options);
  try {
    return await work(services);
  } finally {
    await services.close();
  }
}

/** Opening the services upgrades the database. On PostgreSQL they look for other servers themselves. */
async function refuseUpgradeUnderServer({ dataDir, databaseUrl }: ServiceOptions): Promise<void> {
  if (databaseUrl) return;
  const database = openDatabase(locateDatabase(dataDir, undefined));
  if (!(await needsUpgrade(database).finally(database.close))) return;
  try {
    const unlock = lockFolder(dataDir);
    unlock();
  } catch (cause) {
    throw new Error(`This version has to upgrade the database. ${messageOf(cause)}`, { cause });
  }
}
