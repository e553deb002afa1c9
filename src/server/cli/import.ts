import { Command, Option } from 'commander';
import { DATE_ORDERS } from '../../domain/files/dates.ts';
import { invalidField } from '../../domain/refusal.ts';
import { productSettings, salesSettings, type ColumnChoices } from '../../domain/wire/import.ts';
import { parseInput } from '../../domain/wire/scalars.ts';
import { importFile, type RunOptions } from './import-run.ts';
import { dataOption } from './options.ts';

interface Flags extends RunOptions {
  map?: string[];
  [setting: string]: unknown;
}

export function importCommand(): Command {
  const command = new Command('import').description('import a CSV, TSV or .xlsx file');

  withCommonOptions(command.command('products'))
    .description("create and update products from a shop's export or any sheet")
    .addOption(
      new Option('--mode <mode>', 'only create, or only update').choices([
        'both',
        'create',
        'update',
      ]),
    )
    .addOption(
      new Option('--quantity <how>', 'set the stock, add to it, or keep it').choices([
        'set',
        'add',
        'keep',
      ]),
    )
    .action((path: string, flags: Flags) =>
      importFile(
        'products',
        path,
        flags,
        parseInput(productSettings, settingsIn(flags, productSettings.shape)),
      ),
    );

  withCommonOptions(command.command('sales'))
    .description('import sales history, which moves no stock')
    .option('--channel <name>', 'the metrics channel (default: one named for the layout)')
    .option('--currency <code>', "for rows that name none (default: the account's)")
    .addOption(new Option('--dates <order>', 'how to read 03/04/2026').choices(DATE_ORDERS))
    .option('--date <YYYY-MM-DD>', 'the day of rows that have no date')
    .action((path: string, flags: Flags) =>
      importFile(
        'sales',
        path,
        flags,
        parseInput(salesSettings, settingsIn(flags, salesSettings.shape)),
      ),
    );
  return command;
}

function withCommonOptions(command: Command): Command {
  return command
    .argument('<file>')
    .addOption(dataOption())
    .option('--account <name>', 'which account, if there are several')
    .option(
      '--map <header=field>',
      'what a column holds; no field leaves it out (repeatable)',
      (pair: string, earlier: string[] | undefined) => [...(earlier ?? []), pair],
    )
    .option('--save-mapping', 'use these columns for later files with the same headers')
    .addOption(
      new Option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices([
        'point',
        'comma',
      ]),
    )
    .option('--dry-run', 'report what would happen and change nothing')
    .option('--json', 'print one JSON object');
}

/** Each flag but `--map` has the name of its setting. */
function settingsIn(flags: Flags, shape: object): object {
  const given = Object.entries(flags).filter(([name]) => name in shape);
  return { ...Object.fromEntries(given), columns: columnsIn(flags.map ?? []) };
}

function columnsIn(pairs: readonly string[]): ColumnChoices {
  const entries = pairs.map((pair) => {
    const [, header, field = ''] = /^(.+)=([^=]*)$/.exec(pair) ?? [];
    if (header === undefined) throw invalidField('columns', `"${pair}" has no "=".`);
    return [header.trim(), field.trim() || null] as const;
  });
  return Object.fromEntries(entries);
}
