import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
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
  const services = await openServices(serviceOptions(dataDir));
  try {
    return await work(services);
  } finally {
    await services.close();
  }
}
