import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { RowProblem } from '../../domain/files/cells.ts';
import { requireSize } from '../../domain/files/limits.ts';
import { messageOf, Refusal } from '../../domain/refusal.ts';
import type { FileKind, ProductSettings, SalesSettings } from '../../domain/wire/import.ts';
import { read, systemActor } from '../context.ts';
import { realAccounts } from '../features/accounts/queries.ts';
import { runImport } from '../features/imports/job.ts';
import { NO_ACCOUNT, type FileSource } from '../features/imports/reading.ts';
import { loadImport, type ImportRow } from '../features/imports/records.ts';
import { startImport } from '../features/imports/start.ts';
import { storeUpload } from '../features/imports/uploads.ts';
import { perform } from '../features/imports/work.ts';
import { wholeList } from '../features/imports/chunks.ts';
import { PROBLEMS } from '../features/imports/batches.ts';
import type { Services } from '../services.ts';
import { describe, dryRun, FLAG_HINTS, toJson, type Report } from './import-report.ts';
import { withServices } from './options.ts';

const PAUSE_BETWEEN_BATCHES_MS = 10;

export interface RunOptions {
  data: string;
  account?: string;
  dryRun?: boolean;
  json?: boolean;
}

type Settings = ProductSettings & SalesSettings;

export async function importFile(
  kind: FileKind,
  path: string,
  options: RunOptions,
  settingsOf: () => Settings,
): Promise<void> {
  try {
    const settings = settingsOf();
    requireSize((await stat(path)).size);
    const bytes = await readFile(path);

    const report = await withServices(options.data, async (services) => {
      const actor = systemActor(await chooseAccount(services, options), 'Command line');
      const source = { place: services, actor, bytes };
      return options.dryRun
        ? dryRun(kind, source, settings)
        : run(services, kind, source, basename(path), settings);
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

/** The same import as the screen's, run here instead of by the server's job. */
async function run(
  services: Services,
  kind: FileKind,
  source: FileSource & { bytes: Buffer },
  name: string,
  settings: Settings,
): Promise<Report> {
  const { actor, bytes } = source;
  const prepared = await perform(
    kind === 'products' ? 'prepareProducts' : 'prepareSales',
    source,
    settings,
  );
  if (actor.accountId === NO_ACCOUNT)
    throw new Error('There is no account yet. Make one with "packhouse account create".');

  const digest = createHash('sha256')
    .update(bytes)
    .update(JSON.stringify([kind, settings]))
    .digest('hex');
  const { id, task_id } =
    (await unfinished(services, actor.accountId, digest)) ??
    (await startImport(
      services,
      actor,
      await storeUpload(services, actor, kind, { name, content: bytes }),
      { prepared, settings, digest },
    ));

  const job = { accountId: actor.accountId, importId: id, taskId: task_id ?? 0 };

  await runImport(services, job, {
    signal: new AbortController().signal,
    // An error leaves the task running, so that the same command or the server can go on with it.
    isLastTry: false,
    pauseMs: PAUSE_BETWEEN_BATCHES_MS,
  });

  const { task } = await read(services, actor, (ctx) => loadImport(ctx, kind, id));
  if (task.status !== 'done')
    throw new Error(`It stopped after ${task.done} rows. ${task.message ?? ''}`);
  const problems = await wholeList<RowProblem>(services.database.db, id, PROBLEMS);
  return { ...prepared, counts: task.counts, problems };
}

/** After a crash the same command goes on where it was, instead of adding its quantities again. */
function unfinished(
  { database }: Services,
  accountId: number,
  digest: string,
): Promise<ImportRow | undefined> {
  return database.db
    .selectFrom('imports')
    .innerJoin('tasks', 'tasks.id', 'imports.task_id')
    .selectAll('imports')
    .where('imports.account_id', '=', accountId)
    .where('digest', '=', digest)
    .where('tasks.status', '=', 'running')
    .executeTakeFirst();
}

/** While there is none, a dry run reads the file against an empty catalogue. */
async function chooseAccount({ database }: Services, { account }: RunOptions): Promise<number> {
  const accounts = await realAccounts(database.db);
  const [match, another] = accounts.filter(({ name }) => account === undefined || name === account);
  if (match && !another) return match.id;
  if (accounts.length === 0 && account === undefined) return NO_ACCOUNT;

  const names = accounts.map(({ name }) => `"${name}"`).join(', ') || 'none';
  throw new Error(`Say which account with --account. There are: ${names}.`);
}
