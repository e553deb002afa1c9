import type { RowProblem } from '../../../domain/files/cells.ts';
import {
  mapProducts,
  productFormat,
  readProducts,
  type ProductContext,
  type ProductEntry,
  type ProductFile,
} from '../../../domain/files/products/read.ts';
import { refusedRowsCsv } from '../../../domain/files/products/refused-rows.ts';
import type { ColumnChoices, ProductSettings } from '../../../domain/wire/import.ts';
import { wholeList } from '../imports/chunks.ts';
import {
  contextFor,
  describeSheet,
  prepare,
  tableOf,
  type FileSource,
  type Prepared,
} from '../imports/reading.ts';
import { REFUSED } from './journal.ts';

async function sheetOf(
  source: FileSource,
  columns?: ColumnChoices,
): Promise<{ sheet: ProductFile['sheet']; context: ProductContext }> {
  const context = await contextFor(source, 'products');
  const table = await tableOf(source, productFormat(context), context, columns);
  return { sheet: mapProducts(table, context, columns), context };
}

export async function readProductFile(
  source: FileSource,
  settings: ProductSettings,
): Promise<ProductFile & { context: ProductContext }> {
  const { sheet, context } = await sheetOf(source, settings.columns);
  return { ...readProducts(sheet, context, settings), context };
}

export async function inspectProducts(
  source: FileSource,
): Promise<ReturnType<typeof describeSheet>> {
  return describeSheet((await sheetOf(source)).sheet);
}

export async function prepareProducts(
  source: FileSource,
  settings: ProductSettings,
): Promise<Prepared> {
  return prepare(await readProductFile(source, settings), storedEntry);
}

export function storedEntry(entry: ProductEntry): ProductEntry {
  return 'values' in entry ? entry : { row: entry.row, message: entry.message };
}

export async function refusedProducts(
  source: FileSource,
  { importId, columns = {} }: { importId: number; columns?: ColumnChoices },
): Promise<string> {
  // A custom field may have gone since, and none of them bears on which rows belong together.
  const lasting = Object.entries(columns).map(
    ([name, id]) => [name, id?.includes('.') ? null : id] as const,
  );
  const { sheet } = await sheetOf(source, Object.fromEntries(lasting));
  return refusedRowsCsv(
    sheet,
    await wholeList<RowProblem>(source.place.database.db, importId, REFUSED),
  );
}
