import { groupBy, sumOf } from '../collections.ts';
import { formatMoney } from '../money.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { skuKey } from '../sku.ts';
import { decimalMarkOf, readNumber, type DecimalMark } from './numbers.ts';
import {
  recognise,
  type ColumnMap,
  type ProductColumn,
  type ProductLayout,
} from './product-layouts.ts';
import { productValues, type ProductValues, type RowCells } from './product-row.ts';
import { readTable, type Table, type TableRow } from './table.ts';

export interface ProductItem {
  row: number;
  values: ProductValues;
}

export interface RowProblem {
  row: number;
  message: string;
}

export interface ProductFile {
  layout: ProductLayout;
  /** The file's own names for the columns that were used. */
  columns: Partial<Record<ProductColumn, string>>;
  /** The headers of the columns that were not. */
  ignoredColumns: string[];
  /** The file as understood, before duplicates and faulty rows are set aside. */
  read: { items: number; quantity: number; value: string };
  /** Every row that could be read, repeated SKUs included. */
  understood: ProductItem[];
  /** The rows to import. */
  items: ProductItem[];
  problems: RowProblem[];
}

export interface ReadOptions {
  /** Settles columns whose own cells do not show whether `1,234` is a thousand or one. */
  decimal?: DecimalMark;
}

const NUMBER_COLUMNS: readonly ProductColumn[] = [
  'price',
  'cost',
  'quantity',
  'threshold',
  'grams',
];
const WHOLE_COLUMNS: readonly ProductColumn[] = ['quantity', 'threshold'];
const FOOTER_WORD = /^(grand |sub-?)?totals?:?$/i;

/** The one reader of product files: the import screen, the server and the CLI all call it. */
export function readProductFile(bytes: Uint8Array, options: ReadOptions = {}): ProductFile {
  const table = readTable(bytes, (cells) => recognise(cells).columns.size);
  const { layout, columns } = recognise(table?.header ?? []);
  if (!table || !(columns.has('sku') || columns.has('title'))) {
    throw invalidField('file', 'No header row with a SKU or Title column was found.');
  }

  const marks = decimalMarks(table, columns, options);
  const understood: ProductItem[] = [];
  const problems: RowProblem[] = [];
  for (const row of itemRows(table, layout, columns)) {
    try {
      requireFittingWidth(row, table.header.length);
      understood.push({ row: row.number, values: productValues(cellsOf(row, columns, marks)) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push({ row: row.number, message: error.explanation });
    }
  }

  const read = { items: understood.length + problems.length, ...totals(understood) };
  const { items, duplicates } = setDuplicatesAside(understood);
  return {
    layout,
    columns: Object.fromEntries([...columns].map(([column, at]) => [column, table.header[at]])),
    ignoredColumns: table.header.filter(
      (name, at) => name !== '' && ![...columns.values()].includes(at),
    ),
    read,
    understood,
    items,
    problems: [...problems, ...duplicates].sort((a, b) => a.row - b.row),
  };
}

function cellAt(row: TableRow, columns: ColumnMap, column: ProductColumn): string | undefined {
  const cell = row.cells[columns.get(column) ?? -1];
  return cell === '' ? undefined : cell;
}

/** The rows that stand for something sellable, with what they inherit from their parent filled in. */
function* itemRows(table: Table, layout: ProductLayout, columns: ColumnMap): Generator<TableRow> {
  const firstRows = new Map<string, TableRow>();
  for (const row of table.rows) {
    const parent = cellAt(row, columns, 'parent');
    if (parent !== undefined && !firstRows.has(parent)) firstRows.set(parent, row);

    const isItem = layout.itemColumns?.some((column) => cellAt(row, columns, column)) ?? true;
    if (!isItem || isFooter(row, table)) continue;

    const first = firstRows.get(parent ?? '') ?? row;
    const cells = [...row.cells];
    for (const index of layout.inherited.flatMap((column) => columns.get(column) ?? [])) {
      cells[index] = [cells[index], first.cells[index]].find(Boolean) ?? '';
    }
    yield { number: row.number, cells };
  }
}

function isFooter(row: TableRow, table: Table): boolean {
  const firstWord = row.cells.find((cell) => cell !== '') ?? '';
  return FOOTER_WORD.test(firstWord) && table.rows.slice(-3).includes(row);
}

/** Spare cells mean that a stray delimiter has pushed values under the wrong headers. */
function requireFittingWidth(row: TableRow, width: number): void {
  if (row.cells.slice(width).every((cell) => cell === '')) return;
  const message = `The row has ${row.cells.length} cells but the header has ${width}.`;
  throw new Refusal('invalid_input', `${message} Put quotes around text that holds a separator.`);
}

type Marks = Map<ProductColumn, DecimalMark>;

function decimalMarks(table: Table, columns: ColumnMap, options: ReadOptions): Marks {
  const evidence = NUMBER_COLUMNS.map((column) => {
    const cells = table.rows.map((row) => cellAt(row, columns, column) ?? '');
    return { column, ...decimalMarkOf(cells) };
  });
  const shown = new Set(evidence.flatMap((found) => (found.kind === 'settled' ? found.mark : [])));
  const fileMark = options.decimal ?? (shown.size === 1 ? [...shown][0] : undefined);

  return new Map(
    evidence.map((found): [ProductColumn, DecimalMark] => {
      if (found.kind === 'settled') return [found.column, found.mark];
      if (found.kind === 'either' || fileMark) return [found.column, fileMark ?? 'point'];
      // A count has no fraction, so 1,234 can only be a thousand. 5.000 could still be five.
      if (WHOLE_COLUMNS.includes(found.column) && !/[.,]000$/.test(found.example)) {
        return [found.column, found.example.includes(',') ? 'point' : 'comma'];
      }
      const header = table.header[columns.get(found.column) ?? -1] ?? found.column;
      const doubt = `In the column "${header}", ${found.example} could be thousands or decimals.`;
      throw invalidField('decimal', `${doubt} Say whether the decimal mark is a point or a comma.`);
    }),
  );
}

function cellsOf(row: TableRow, columns: ColumnMap, marks: Marks): RowCells {
  return {
    text: (column) => cellAt(row, columns, column),
    number: (column) => {
      const cell = cellAt(row, columns, column);
      if (cell === undefined) return undefined;
      const digits = readNumber(cell, marks.get(column) ?? 'point');
      if (digits === null) throw invalidField(column, `"${cell.slice(0, 40)}" is not a number.`);
      return digits;
    },
  };
}

function totals(items: readonly ProductItem[]): { quantity: number; value: string } {
  const value = items.reduce(
    (sum, { values }) => sum + BigInt(values.price ?? 0) * BigInt(values.quantity ?? 0),
    0n,
  );
  return {
    quantity: sumOf(items, ({ values }) => values.quantity ?? 0),
    value: formatMoney(value),
  };
}

/** The first row with a SKU counts. Later ones are reported, never merged into it. */
function setDuplicatesAside(all: ProductItem[]): {
  items: ProductItem[];
  duplicates: RowProblem[];
} {
  const items: ProductItem[] = [];
  const duplicates: RowProblem[] = [];
  for (const [first, ...repeats] of groupBy(all, (item) => skuKey(item.values.sku)).values()) {
    if (!first) continue;
    items.push(first);
    for (const { row, values } of repeats) {
      duplicates.push({ row, message: `The SKU ${values.sku} is already on row ${first.row}.` });
    }
  }
  return { items, duplicates };
}
