import { invalidField, Refusal } from '../refusal.ts';
import type { ColumnChoices } from '../wire/import.ts';
import {
  columnsNamed,
  comparable,
  headerScorer,
  recognise,
  type Field,
  type Format,
  type Layout,
} from './layout.ts';
import { unreadable } from './limits.ts';
import { readTable, type Table } from './table.ts';

const CURRENCY_ENDING = new RegExp(`\\s(${Intl.supportedValuesOf('currency').join('|')})$`);

/** What the account brings to the reading of a file. */
export interface MappingContext {
  currency: string;
  /** Each names every column of the sheets that it is for. */
  savedMappings: readonly { id: number; columns: ColumnChoices }[];
}

/** A table whose columns have a meaning. */
export interface Sheet<Own extends Layout = Layout> {
  table: Table;
  layout: Own;
  /** The fields that a column of this sheet can be given. */
  fields: Field[];
  /** Where each field stands. */
  columns: Map<string, number>;
  savedMappingId?: number;
  warnings: string[];
}

export function openTable(
  bytes: Uint8Array,
  format: Format<Layout>,
  { savedMappings }: MappingContext,
  chosen: ColumnChoices = {},
): Promise<Table> {
  const named = [chosen, ...savedMappings.map(({ columns }) => columns)].flatMap(Object.keys);
  return readTable(bytes, headerScorer(format, named));
}

/** Sheets with the same headers, in any order, share a saved mapping. */
export function headerKey(header: readonly string[]): string {
  return header.map(comparable).sort().join(',');
}

/** Starts from the saved mapping or else the layout's, and lays the user's choices over it. */
export function mapColumns<Own extends Layout>(
  table: Table,
  format: Format<Own>,
  context: MappingContext,
  chosen: ColumnChoices = {},
): Sheet<Own> {
  const known = recognise(format.known, table.header);
  const foreign = known ? undefined : recognise(format.foreign.layouts, table.header);
  if (foreign)
    throw unreadable(`This file is of the kind "${foreign.name}". ${format.foreign.advice}`);

  const layout = known ?? format.plain;
  const fields = format.fields.filter(({ id, structural }) => !structural || id in layout.headers);
  const key = headerKey(table.header);
  const saved = context.savedMappings.find(
    ({ columns }) => headerKey(Object.keys(columns)) === key,
  );
  const sheet: Sheet<Own> = {
    table,
    layout,
    fields,
    columns: new Map(),
    savedMappingId: saved?.id,
    warnings: [...table.warnings],
  };

  if (saved) {
    const stillThere = Object.entries(saved.columns).filter(([, id]) =>
      fields.some((field) => field.id === id),
    );
    choose(sheet, Object.fromEntries(stillThere));
  } else propose(sheet, context.currency);
  choose(sheet, chosen);
  leaveOutWithheld(sheet, Object.values(chosen));
  return sheet;
}

/** Every column with its field, or null. */
export function choicesOf({ table, columns }: Sheet): ColumnChoices {
  const fieldAt = new Map(Array.from(columns, ([field, at]) => [at, field]));
  return Object.fromEntries(table.header.map((name, at) => [name, fieldAt.get(at) ?? null]));
}

export function headerOf({ table, columns }: Sheet, field: string): string {
  return table.header[columns.get(field) ?? -1] ?? field;
}

function propose(sheet: Sheet, currency: string): void {
  const { table, layout, fields, columns, warnings } = sheet;
  const isPlain = Object.keys(layout.headers).length === 0;
  const whole = table.header.map(comparable);
  // "Price (GBP)" and "Weight [kg]" are a price and a weight.
  const bare = table.header.map((name) =>
    comparable(
      name
        .normalize('NFKC')
        .replace(/[([].*/, '')
        .replace(CURRENCY_ENDING, ''),
    ),
  );
  const isFree = (at: number): boolean => ![...columns.values()].includes(at);

  for (const { id, label, headers = [], type } of fields) {
    const names = isPlain ? headers : (layout.headers[id] ?? []);
    const searches = [
      ...(type === 'amount'
        ? names.map((name) => columnsNamed(whole, name.replace(/\*?$/, currency)))
        : []),
      ...names.map((name) => columnsNamed(whole, name)),
      ...names.map((name) => columnsNamed(bare, name)),
    ];
    const [at, rival] =
      searches.map((found) => found.filter(isFree)).find((found) => found.length > 0) ?? [];
    if (at === undefined) continue;
    columns.set(id, at);
    if (rival !== undefined)
      warnings.push(
        `Several columns could be "${label}". "${headerOf(sheet, id)}" was proposed, and not "${table.header[rival] ?? ''}".`,
      );
  }

  if (!isPlain) return;
  const words = table.header.map((name) =>
    name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' '),
  );
  for (const { id, hint } of fields) {
    const [only, another] = words.flatMap((name, at) =>
      isFree(at) && hint?.test(name) ? [at] : [],
    );
    if (!columns.has(id) && only !== undefined && another === undefined) columns.set(id, only);
  }
}

function choose({ table, fields, columns }: Sheet, chosen: ColumnChoices): void {
  for (const [name, id] of Object.entries(chosen)) {
    const at = table.header.includes(name)
      ? table.header.indexOf(name)
      : table.header.map(comparable).indexOf(comparable(name));
    if (at < 0) throw invalidField('columns', `The file has no column "${name}".`);
    if (id !== null && !fields.some((field) => field.id === id)) {
      const ids = fields.map((field) => field.id).join(', ');
      throw invalidField('columns', `There is no field "${id}". There are: ${ids}.`);
    }
    for (const [field, place] of columns) if (place === at) columns.delete(field);
    if (id !== null) columns.set(id, at);
  }
}

/** A column that the user may not change is left out with a warning, unless they asked for it. */
function leaveOutWithheld(sheet: Sheet, asked: readonly (string | null)[]): void {
  for (const { id, withheld } of sheet.fields) {
    if (withheld === undefined || !sheet.columns.has(id)) continue;
    const need = `The column "${headerOf(sheet, id)}" needs the ${withheld} permission`;
    if (asked.includes(id)) throw new Refusal('forbidden', `${need}. Ask the account's owner.`);
    sheet.warnings.push(`${need}, so it is left out.`);
    sheet.columns.delete(id);
  }
}
