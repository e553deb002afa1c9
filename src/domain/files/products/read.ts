import type { Permission } from '../../accounts/permissions.ts';
import { formatMoney, parseMoney, PRICE_DECIMALS } from '../../money.ts';
import { skuKey } from '../../products/sku.ts';
import { invalidField } from '../../refusal.ts';
import type { ColumnChoices, ProductSettings, Totals } from '../../wire/import.ts';
import { attempt, Cells, RowFault, type RowProblem } from '../cells.ts';
import type { Format } from '../layout.ts';
import { headerOf, mapColumns, openTable, type MappingContext, type Sheet } from '../mapping.ts';
import { SALES_LAYOUTS } from '../sales/layouts.ts';
import type { Table } from '../table.ts';
import { itemRows, type ItemRow } from './families.ts';
import { importFields, type FieldConfig } from './fields.ts';
import type { ProductLayout } from './layout.ts';
import { PLAIN_PRODUCTS, PRODUCT_LAYOUTS } from './layouts.ts';
import { ItemReader, type ProductItem } from './values.ts';
import { warningsAbout } from './warnings.ts';
import { statusOf } from './words.ts';

export interface ProductContext extends MappingContext, FieldConfig {
  permissions: readonly Permission[];
}

/** A repeated SKU is a problem, but was understood. */
export type ProductEntry = ProductItem | (RowProblem & { understood?: ProductItem });

export interface ProductFile {
  sheet: Sheet<ProductLayout>;
  read: Totals;
  /** One for each sellable row, in the file's order. Each is checked as it is asked for, so that none need be kept. */
  entries: Iterable<ProductEntry>;
  warnings: string[];
}

export function productFormat(context: ProductContext): Format<ProductLayout> {
  return {
    fields: importFields(context, context.permissions),
    known: PRODUCT_LAYOUTS,
    plain: PLAIN_PRODUCTS,
    foreign: { layouts: SALES_LAYOUTS, advice: 'It holds sales, so it belongs in Metrics Import.' },
  };
}

export async function openProducts(
  bytes: Uint8Array,
  context: ProductContext,
  chosen?: ColumnChoices,
): Promise<Sheet<ProductLayout>> {
  return mapProducts(
    await openTable(bytes, productFormat(context), context, chosen),
    context,
    chosen,
  );
}

export function mapProducts(
  table: Table,
  context: ProductContext,
  chosen: ColumnChoices = {},
): Sheet<ProductLayout> {
  const sheet = mapColumns(table, productFormat(context), context, chosen);
  const { columns, layout } = sheet;
  const asked = Object.values(chosen);

  // Both would set the one quantity.
  if (columns.has('quantity') && columns.has('available'))
    columns.delete(
      asked.includes('available') && !asked.includes('quantity') ? 'quantity' : 'available',
    );

  // A column called Status may as well say "In stock".
  const words = table.rows
    .slice(0, 200)
    .flatMap(({ cells }) => cells[columns.get('status') ?? -1]?.toLowerCase() ?? [])
    .filter(Boolean);
  const unknown = words.filter((word) => statusOf(word, layout) === undefined);
  if (unknown.length > words.length / 2 && !asked.includes('status')) {
    sheet.warnings.push(
      `The column "${headerOf(sheet, 'status')}" does not say active, unlisted or archived, so it is left out.`,
    );
    columns.delete('status');
  }
  return sheet;
}

export function readProducts(
  sheet: Sheet<ProductLayout>,
  config: FieldConfig & Pick<MappingContext, 'currency'>,
  { decimal }: ProductSettings = {},
): ProductFile {
  if (!sheet.columns.has('sku') && !sheet.columns.has('title'))
    throw invalidField(
      'columns',
      'No header row with a SKU or Title column was found. Say which column holds one.',
    );

  const cells = new Cells(sheet, decimal);
  const reader = new ItemReader(sheet, cells, config);
  const rows = itemRows(sheet, cells);
  return {
    sheet,
    read: totalsOf(rows, reader, cells),
    entries: { [Symbol.iterator]: () => entriesOf(rows, reader, cells) },
    warnings: warningsAbout(sheet, config, rows, cells),
  };
}

function* entriesOf(
  rows: readonly ItemRow[],
  reader: ItemReader,
  cells: Cells,
): Generator<ProductEntry> {
  const firstRows = new Map<string, number>();

  /** The first row with a SKU counts, even a faulty one. Later ones are reported, never merged. */
  function earlierRowWith(sku: string, row: number): number | undefined {
    const key = skuKey(sku);
    const first = firstRows.get(key);
    if (first === undefined) firstRows.set(key, row);
    return first;
  }

  for (const row of rows) {
    const item = attempt(() => reader.read(row));
    if (item instanceof RowFault) {
      const sku = attempt(() => cells.code(row, 'sku'));
      if (typeof sku === 'string') earlierRowWith(sku, row.number);
      yield { row: row.number, message: item.message };
      continue;
    }

    const first = earlierRowWith(item.values.sku, row.number);
    const message = first && `The SKU ${item.values.sku} is already on row ${first}.`;
    yield message ? { row: row.number, message, understood: item } : item;
  }
}

/** A row that is faulty elsewhere still counts. */
function totalsOf(rows: readonly ItemRow[], reader: ItemReader, cells: Cells): Totals {
  const figure = (read: () => number | null | undefined): number => {
    const found = attempt(read);
    return typeof found === 'number' ? found : 0;
  };
  let [quantity, value] = [0, 0n];
  for (const row of rows) {
    if (attempt(() => cells.requireFit(row)) instanceof RowFault) continue;
    const units = figure(() => reader.quantity(row));
    const price = figure(() => parseMoney(cells.number(row, 'price') ?? '', PRICE_DECIMALS));
    quantity += units;
    value += BigInt(price) * BigInt(units);
  }
  return { items: rows.length, quantity, value: formatMoney(value) };
}
