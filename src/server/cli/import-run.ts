import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { requireSize } from '../../domain/files/limits.ts';
import { messageOf, Refusal } from '../../domain/refusal.ts';
import type { FileKind, ProductSettings, SalesSettings } from '../../domain/wire/import.ts';
import { systemActor } from '../context.ts';
import { isPostgres, openDatabase } from '../db/database.ts';
import { migrate } from '../db/migrate.ts';
import { realAccounts } from '../features/accounts/queries.ts';
import { importNow } from '../features/imports/import-now.ts';
import { NO_ACCOUNT } from '../features/imports/reading.ts';
import type { Upload } from '../features/imports/uploads.ts';
import type { Services } from '../services.ts';
import { absenceOfShop, requireShop } from './existing-shop.ts';
import { describe, dryRun, FLAG_HINTS, toJson, type Report } from './import-report.ts';
import { withServices } from './options.ts';

const AUTHOR = 'Command line';

type Settings = ProductSettings & SalesSettings;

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
  settings: Settings,
): Promise<void> {
  try {
    requireSize((await stat(path)).size);
    const content = await readFile(path);

    const absence = await absenceOfShop(options.data);
    const report =
      absence && options.dryRun && options.account === undefined
        ? await dryRunWithoutShop(kind, content, settings, absence)
        : await runInShop(kind, { name: basename(path), content }, options, settings);
    console.log(options.json ? toJson(report) : describe(report));
  } catch (error) {
    throw new Error(`Cannot import ${path}. ${reasonFor(error)}`, { cause: error });
  }
}

async function runInShop(
  kind: FileKind,
  upload: Upload,
  options: RunOptions,
  settings: Settings,
): Promise<Report> {
  await requireShop(options.data);
  return withServices(options.data, async (services) => {
    const actor = systemActor(await chooseAccount(services, options), AUTHOR);
    return options.dryRun
      ? dryRun(kind, { place: services, actor, bytes: upload.content }, settings)
      : importNow(services, actor, kind, upload, settings);
  });
}

/** A file can be tried before there is a shop, against an empty one in memory. */
async function dryRunWithoutShop(
  kind: FileKind,
  bytes: Uint8Array,
  settings: Settings,
  absence: string,
): Promise<Report> {
  const database = openDatabase({ kind: 'sqlite', file: ':memory:' });
  try {
    await migrate(database);
    const place = { database, clock: () => new Date() };
    const actor = systemActor(NO_ACCOUNT, AUTHOR);
    const report = await dryRun(kind, { place, actor, bytes }, settings);
    const notice = `${absence} The file was compared with an empty shop.`;
    return { ...report, warnings: [...report.warnings, notice] };
  } finally {
    await database.close();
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
