import { resolve } from 'node:path';
import { Option } from 'commander';
import { openServices, type ServiceOptions, type Services } from '../services.ts';

export function dataOption(): Option {
  return new Option('--data <dir>', 'folder for the database and the secret key')
    .env('PACKHOUSE_DATA')
    .default('data');
}

/** An empty variable counts as unset, as compose files and unit files often leave them. */
export function fromEnvironment(name: string): string | undefined {
  return process.env[name] === '' ? undefined : process.env[name];
}

export function serviceOptions(dataDir: string): ServiceOptions {
  return {
    dataDir: resolve(dataDir),
    databaseUrl: fromEnvironment('DATABASE_URL'),
    secretKey: fromEnvironment('PACKHOUSE_SECRET_KEY'),
    logLevel: fromEnvironment('PACKHOUSE_LOG_LEVEL'),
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
