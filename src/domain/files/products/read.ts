import type { Permission } from '../../accounts/permissions.ts';
import { formatMoney, parseMoney, PRICE_DECIMALS } from '../../money.ts';
import { skuKey } from '../../products/sku.ts';
import { invalidField } from '../../refusal.ts';
import type { ColumnChoices, ProductSettings, Totals } from '../../wire/import.ts';
import { attempt, Cells, RowFault, type RowProblem } from '../cells.ts';
import { currencyIn } from '../currency.ts';
import type { Format } from '../layout.ts';
import { headerOf, mapColumns, openTable, type MappingContext, type Sheet } from '../mapping.ts';
import { SALES_LAYOUTS } from '../sales/layouts.ts';
import type { Table } from '../table.ts';
import { itemRows, type ItemRow } from './families.ts';
import { importFields, type FieldConfig } from './fields.ts';
import type { ProductLayout } from './layout.ts';
import { PLAIN_PRODUCTS, PRODUCT_LAYOUTS } from './layouts.ts';
import { ItemReader, type ProductItem } from './values.ts';
import { statusOf, weightUnitIn } from './words.ts';

export interface ProductContext extends MappingContext, FieldConfig {
  permissions: readonly Permission[];
}

/** A repeated SKU is a problem, but was understood. */
export type ProductEntry = ProductItem | (RowProblem & { understood?: ProductItem });

export interface ProductFile {
  sheet: Sheet<ProductLayout>;
  read: Totals;
  /** One for each sellable row, in the file's order. */
  entries: ProductEntry[];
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
  const firstRows = new Map<string, number>();
  const entries: ProductEntry[] = [];
  let [quantity, value] = [0, 0n];

  /** The first row with a SKU counts, even a faulty one. Later ones are reported, never merged. */
  function earlierRowWith(sku: string, row: number): number | undefined {
    const key = skuKey(sku);
    const first = firstRows.get(key);
    if (first === undefined) firstRows.set(key, row);
    return first;
  }

  for (const row of itemRows(sheet, cells)) {
    const item = attempt(() => reader.read(row));
    const figures = item instanceof RowFault ? figuresOfFaulty(row, reader, cells) : item.values;
    quantity += figures.quantity ?? 0;
    value += BigInt(figures.price ?? 0) * BigInt(figures.quantity ?? 0);
    if (item instanceof RowFault) {
      entries.push({ row: row.number, message: item.message });
      const sku = attempt(() => cells.code(row, 'sku'));
      if (typeof sku === 'string') earlierRowWith(sku, row.number);
      continue;
    }

    const first = earlierRowWith(item.values.sku, row.number);
    const message = first && `The SKU ${item.values.sku} is already on row ${first}.`;
    entries.push(message ? { row: row.number, message, understood: item } : item);
  }

  const read = { items: entries.length, quantity, value: formatMoney(value) };
  const warnings = [
    ...sheet.warnings,
    ...otherCurrencies(sheet, config.currency),
    ...cautions(sheet, entries),
  ];
  return { sheet, read, entries, warnings };
}

/** A product's amounts are in the account's currency, and nothing converts them. */
function otherCurrencies(sheet: Sheet, own: string): string[] {
  const isOther = (text = ''): boolean => /[^\d.,]/.test(text) && (currencyIn(text) ?? own) !== own;
  return ['price', 'cost', 'pieceCost'].flatMap((field) => {
    const at = sheet.columns.get(field);
    if (at === undefined) return [];
    const header = headerOf(sheet, field);
    const text = isOther(header)
      ? header
      : sheet.table.rows.find(({ cells }) => isOther(cells[at]))?.cells[at];
    return text === undefined
      ? []
      : `The column "${header}" has amounts in ${currencyIn(text) ?? ''}. They are imported as ${own}, without conversion.`;
  });
}

/** A row that is faulty elsewhere still counts in the file's totals. */
function figuresOfFaulty(
  row: ItemRow,
  reader: ItemReader,
  cells: Cells,
): { quantity?: number; price?: number | null } {
  if (attempt(() => cells.requireFit(row)) instanceof RowFault) return {};
  const quantity = attempt(() => reader.quantity(row));
  const price = attempt(() => parseMoney(cells.number(row, 'price') ?? '', PRICE_DECIMALS));
  return {
    quantity: quantity instanceof RowFault ? 0 : quantity,
    price: price instanceof RowFault ? 0 : price,
  };
}

function cautions(sheet: Sheet<ProductLayout>, entries: readonly ProductEntry[]): string[] {
  const anyHas = (test: (values: ProductItem['values']) => unknown): boolean =>
    entries.some((entry) => 'values' in entry && test(entry.values));
  const warnings: string[] = [];
  const weight = headerOf(sheet, 'weight');
  if (!weightUnitIn(weight) && !sheet.columns.has('weightUnit') && anyHas((own) => own.weight))
    warnings.push(
      `The column "${weight}" names no unit, so each product keeps its own. That of a new product is lb.`,
    );
  if (sheet.layout.listsSkus && anyHas(({ sku }) => sku.includes(',')))
    warnings.push(
      'Some listings have several SKUs but one price and quantity. Each becomes one product, with all of them as its SKU.',
    );
  return warnings;
}
