import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { requireSize } from '../../domain/files/limits.ts';
import { messageOf, Refusal } from '../../domain/refusal.ts';
import type { FileKind, ProductSettings, SalesSettings } from '../../domain/wire/import.ts';
import { systemActor } from '../context.ts';
import { isPostgres } from '../db/database.ts';
import { realAccounts } from '../features/accounts/queries.ts';
import { importNow } from '../features/imports/import-now.ts';
import { NO_ACCOUNT } from '../features/imports/reading.ts';
import type { Services } from '../services.ts';
import { describe, dryRun, FLAG_HINTS, toJson } from './import-report.ts';
import { withServices } from './options.ts';

export interface RunOptions {
  data: string;
  account?: string;
  dryRun?: boolean;
  json?: boolean;
}

export async function importFile(
  kind: FileKind,
  path: string,
  options: RunOptions,
  settings: ProductSettings & SalesSettings,
): Promise<void> {
  try {
    requireSize((await stat(path)).size);
    const content = await readFile(path);

    const report = await withServices(options.data, async (services) => {
      const actor = systemActor(await chooseAccount(services, options), 'Command line');
      return options.dryRun
        ? dryRun(kind, { place: services, actor, bytes: content }, settings)
        : importNow(services, actor, kind, { name: basename(path), content }, settings);
    });
    console.log(options.json ? toJson(report) : describe(report));
  } catch (error) {
    throw new Error(`Cannot import ${path}. ${reasonFor(error)}`, { cause: error });
  }
}

function reasonFor(error: unknown): string {
  if (!(error instanceof Refusal) || !error.errors) return messageOf(error);
  return Object.entries(error.errors)
    .flatMap(([field, messages]) => [...messages, FLAG_HINTS[field] ?? []].flat())
    .join(' ');
}

async function chooseAccount(
  { database }: Services,
  { data, account, dryRun: isDry }: RunOptions,
): Promise<number> {
  const accounts = await realAccounts(database.db);
  const [match, another] = accounts.filter(({ name }) => account === undefined || name === account);
  if (match && !another) return match.id;

  // A dry run needs no account: it reads the file against an empty catalogue.
  if (accounts.length === 0 && isDry && account === undefined) return NO_ACCOUNT;
  if (accounts.length === 0)
    throw new Error(
      `There is no account yet ${isPostgres(database.db) ? 'at DATABASE_URL' : `in ${resolve(data)}`}. Make one with "packhouse account create".`,
    );
  const names = accounts.map(({ name }) => `"${name}"`).join(', ');
  throw new Error(`Say which account with --account. There are: ${names}.`);
}
