import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { batchesOf, sumOf } from '../../domain/collections.ts';
import type { DecimalMark } from '../../domain/files/numbers.ts';
import {
  readProductFile,
  type ProductFile,
  type RowProblem,
} from '../../domain/files/product-file.ts';
import { showItem } from '../../domain/files/product-row.ts';
import { messageOf, Refusal } from '../../domain/refusal.ts';
import { read, systemActor, write } from '../context.ts';
import { realAccounts } from '../features/accounts/queries.ts';
import {
  applyImport,
  ITEMS_PER_TRANSACTION,
  planImport,
  type ImportPlan,
} from '../features/product-import/apply.ts';
import type { Services } from '../services.ts';
import { dataOption, withServices } from './options.ts';

/** SQLite has no queue for its lock, so a running server only gets to write in the gaps we leave. */
const PAUSE_BETWEEN_BATCHES_MS = 10;

interface ImportOptions {
  data: string;
  account?: string;
  decimal?: DecimalMark;
  dryRun?: boolean;
  json?: boolean;
}

interface Report {
  layout: string;
  read: ProductFile['read'];
  created: number;
  updated: number;
  /** Unchanged rows and faulty ones. */
  skipped: number;
  problems: RowProblem[];
  /** Only in a dry run. */
  columns?: { used: ProductFile['columns']; ignored: string[] };
  rows?: object[];
}

export function importCommand(): Command {
  const command = new Command('import').description('import a file');
  command
    .command('products')
    .description('create and update products from a CSV file')
    .argument('<file>', 'a plain sheet or a Shopify product export')
    .addOption(dataOption())
    .option('--account <name>', 'which account, if there are several')
    .addOption(
      new Option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices([
        'point',
        'comma',
      ]),
    )
    .option('--dry-run', 'report what would happen and change nothing')
    .option('--json', 'print one JSON object')
    .action(importProducts);
  return command;
}

async function importProducts(path: string, options: ImportOptions): Promise<void> {
  const file = await readFileAt(path, options.decimal);
  const plans = await withServices(options.data, (services) => importInto(services, file, options));

  const problems = [...file.problems, ...plans.flatMap((plan) => plan.problems)].sort(
    (a, b) => a.row - b.row,
  );
  const report: Report = {
    layout: file.layout.id,
    read: file.read,
    created: sumOf(plans, (plan) => plan.create.length),
    updated: sumOf(plans, (plan) => plan.update.length),
    skipped: sumOf(plans, (plan) => plan.unchanged) + problems.length,
    problems,
    ...(options.dryRun && {
      columns: { used: file.columns, ignored: file.ignoredColumns },
      rows: file.understood.map(showItem),
    }),
  };
  console.log(options.json ? JSON.stringify(report) : describe(report, file, options));
}

async function readFileAt(path: string, decimal: DecimalMark | undefined): Promise<ProductFile> {
  try {
    return readProductFile(await readFile(path), { decimal });
  } catch (error) {
    const reasons = error instanceof Refusal ? error.errors : undefined;
    const hint = reasons?.decimal ? ' Use --decimal point or --decimal comma.' : '';
    const reason = reasons ? Object.values(reasons).flat().join(' ') : messageOf(error);
    throw new Error(`Cannot import ${path}. ${reason}${hint}`, { cause: error });
  }
}

async function importInto(
  services: Services,
  file: ProductFile,
  options: ImportOptions,
): Promise<ImportPlan[]> {
  const actor = systemActor(await chooseAccount(services, options), 'Command line');
  if (options.dryRun)
    return [await read(services, actor, (ctx) => planImport(ctx, file, file.items))];

  const plans: ImportPlan[] = [];
  for (const batch of batchesOf(file.items, ITEMS_PER_TRANSACTION)) {
    plans.push(await write(services, actor, (ctx) => applyImport(ctx, file, batch)));
    await setTimeout(PAUSE_BETWEEN_BATCHES_MS);
  }
  return plans;
}

async function chooseAccount(
  { database }: Services,
  { account, dryRun }: ImportOptions,
): Promise<number> {
  const accounts = await realAccounts(database.db);
  const [match, another] = accounts.filter(({ name }) => account === undefined || name === account);
  if (match && !another) return match.id;

  // A dry run needs no account: it reads the file against an empty catalogue.
  if (accounts.length === 0 && dryRun && account === undefined) return 0;
  if (accounts.length === 0)
    throw new Error('There is no account yet. Make one with "packhouse account create".');
  const names = accounts.map(({ name }) => `"${name}"`).join(', ');
  throw new Error(`Say which account with --account. There are: ${names}.`);
}

function describe(report: Report, file: ProductFile, { dryRun }: ImportOptions): string {
  const { read: totals, created, updated, skipped, problems } = report;
  return [
    `${file.layout.name}: ${totals.items} items, ${totals.quantity} units, value ${totals.value}`,
    `Columns used: ${Object.values(file.columns).join(', ')}`,
    ...(file.ignoredColumns.length > 0
      ? [`Columns ignored: ${file.ignoredColumns.join(', ')}`]
      : []),
    `${dryRun ? 'Dry run: ' : ''}${created} created, ${updated} updated, ${skipped} skipped`,
    ...problems.map(({ row, message }) => `Row ${row}: ${message}`),
  ].join('\n');
}
