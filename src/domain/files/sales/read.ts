import { groupBy, sumOf } from '../../collections.ts';
import { formatMoney, NO_MONEY, type Mills } from '../../money.ts';
import { invalidField } from '../../refusal.ts';
import { earlier, later } from '../../time.ts';
import type { ColumnChoices, SalesSettings, Totals } from '../../wire/import.ts';
import { attempt, Cells, RowFault, type RowProblem } from '../cells.ts';
import type { Format } from '../layout.ts';
import { mapColumns, type MappingContext, type Sheet } from '../mapping.ts';
import { PRODUCT_LAYOUTS } from '../products/layouts.ts';
import type { Table } from '../table.ts';
import { currencyReader, dateReader, doubtfulCurrency } from './context.ts';
import { SALES_FIELDS } from './fields.ts';
import { PLAIN_SALES, SALES_LAYOUTS, type SalesLayout } from './layouts.ts';
import {
  amountIn,
  amountsOf,
  returnOf,
  sharesOfOrderTotals,
  subjectOf,
  timeOf,
  type Amounts,
  type SaleLine,
} from './lines.ts';
import { checkLineTotals } from './order-totals.ts';
import { saleRows, type SaleRow } from './orders.ts';

export interface SalesContext extends MappingContext {
  timezone: string;
}

export type SalesEntry = SaleLine | RowProblem;

export function isSaleLine(entry: SalesEntry): entry is SaleLine {
  return 'total' in entry;
}

export interface SalesFile {
  sheet: Sheet<SalesLayout>;
  read: Totals;
  /** That of most of its lines. */
  currency: string;
  /** The file has no dates and was given none, so it can be previewed but not imported. */
  needsDate: boolean;
  /** In the file's order. */
  entries: SalesEntry[];
  /** They count nowhere, but another file may still have them as sales. */
  cancelled: SaleLine[];
  period: Record<'first_day' | 'last_day', string | null>;
  warnings: string[];
}

export const NEEDS_DATE = 'The file has no dates. Say which day its sales belong to.';

export const SALES_FORMAT: Format<SalesLayout> = {
  fields: SALES_FIELDS,
  known: SALES_LAYOUTS,
  plain: PLAIN_SALES,
  foreign: {
    layouts: PRODUCT_LAYOUTS,
    advice: 'It holds products, so it belongs in CSV Product Update.',
  },
};

export function mapSales(
  table: Table,
  context: MappingContext,
  chosen?: ColumnChoices,
): Sheet<SalesLayout> {
  const sheet = mapColumns(table, SALES_FORMAT, context, chosen);
  const isProposed =
    sheet.savedMappingId === undefined && !Object.values(chosen ?? {}).includes('total');
  if (sheet.layout === PLAIN_SALES && isProposed) checkLineTotals(sheet);
  return sheet;
}

export function readSales(
  sheet: Sheet<SalesLayout>,
  context: SalesContext,
  settings: SalesSettings = {},
): SalesFile {
  requireColumns(sheet);
  const cells = new Cells(sheet, settings.decimal);
  const dateOf = dateReader(sheet, cells, context.timezone, settings);
  const currencyOf = currencyReader(sheet, cells, settings.currency, context.currency);
  const allRows = saleRows(sheet, cells);
  const rows = allRows.filter(({ kind }) => kind !== 'cancelled');
  const needsDate =
    !settings.date && rows.length > 0 && !rows.some((row) => cells.word(row, 'date'));
  const shares = sharesOfOrderTotals(rows, cells);

  const entries: SalesEntry[] = [];
  const counted: (Amounts & { currency: string })[] = [];
  function readRow(row: SaleRow): void {
    cells.requireFit(row);
    const { warning, ...sold } = amountsOf(row, cells, shares.get(row));
    const currency = currencyOf(row);
    const parts = [sold, ...returnsIn(row, cells, sold)].map((amounts) => ({
      ...amounts,
      currency,
    }));
    counted.push(...parts);

    const date = dateOf(row);
    if (!date && !needsDate) throw cells.fault('date', 'The cell is empty.');
    const subject = subjectOf(row, cells);
    subject.warning = [subject.warning, warning].filter(Boolean).join(' ') || undefined;
    for (const part of parts) {
      const day = date?.accountDay ?? null;
      entries.push({ row: row.number, day, ...subject, ...part, ...timeOf(date) });
      subject.warning = undefined;
    }
  }
  for (const row of rows) {
    const fault = attempt(() => readRow(row));
    if (fault) entries.push({ row: row.number, message: fault.message });
  }

  const cancelledRows = allRows.filter(({ kind }) => kind === 'cancelled');
  const cancelledShares = sharesOfOrderTotals(cancelledRows, cells);
  function readCancelled(row: SaleRow): SaleLine[] {
    cells.requireFit(row);
    const date = dateOf(row);
    if (!date) return [];
    const { order, sku, title } = subjectOf(row, cells);
    const line = { row: row.number, day: date.accountDay, order, sku, title, ...timeOf(date) };
    const currency = currencyOf(row);
    return cancelledAmounts(row, cells, sheet.layout, cancelledShares.get(row)).map((amounts) => ({
      ...line,
      ...amounts,
      currency,
      isCancelled: true,
    }));
  }
  const cancelled = cancelledRows.flatMap((row) => {
    const lines = attempt(() => readCancelled(row));
    return lines instanceof RowFault ? [] : lines;
  });

  const byCurrency = [...groupBy(counted, ({ currency }) => currency)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const values = byCurrency.map(([currency, own]): [string, string] => [
    currency,
    formatMoney(own.reduce((sum, { total }) => sum + BigInt(total), 0n)),
  ]);
  const [currency, value] = values[0] ?? [settings.currency ?? context.currency, '0.00'];
  const read = {
    items: entries.length,
    quantity: sumOf(counted, ({ quantity }) => quantity),
    value,
    ...(values.length > 1 && { values: Object.fromEntries(values) }),
  };
  const warnings = [
    ...sheet.warnings,
    ...(settings.currency ? [] : doubtfulCurrency(sheet, cells, currency)),
    ...cautions(cells, sheet.table.rows.length - rows.length, shares.size > 0),
  ];
  const period = periodOf(entries.concat(cancelled));
  return { sheet, read, currency, needsDate, entries, cancelled, period, warnings };
}

function periodOf(entries: readonly SalesEntry[]): SalesFile['period'] {
  const days = entries.flatMap((entry) => (isSaleLine(entry) ? (entry.day ?? []) : []));
  if (days.length === 0) return { first_day: null, last_day: null };
  return { first_day: days.reduce(earlier), last_day: days.reduce(later) };
}

function requireColumns({ columns }: Sheet): void {
  const lacks = (...fields: string[]): boolean => !fields.some((field) => columns.has(field));
  if (lacks('sku', 'title'))
    throw invalidField(
      'columns',
      'No header row with a SKU or Title column was found. Say which column holds one.',
    );
  if (lacks('quantity', 'price', 'total', 'orderTotal'))
    throw invalidField(
      'columns',
      'No column with a quantity, a price or a total was found. Say which column holds one.',
    );
}

/** The returns that a row tells of beside its sale. */
function returnsIn(row: SaleRow, cells: Cells, sold: Amounts): Amounts[] {
  if (row.kind === 'refunded') return sold.quantity < 0 || sold.total < 0 ? [] : [returnOf(sold)];
  const quantity = cells.wholeNumber(row, 'returnedQuantity') ?? 0;
  const total = amountIn(row, cells, 'returnedTotal') ?? NO_MONEY;
  return quantity !== 0 || total !== 0 ? [returnOf({ quantity, total })] : [];
}

/** Where an earlier file may have had the row as refunded, that return is cancelled with the sale. */
function cancelledAmounts(
  row: SaleRow,
  cells: Cells,
  { kinds = {} }: SalesLayout,
  share: Mills | undefined,
): Amounts[] {
  const written = attempt(() => amountsOf(row, cells, share));
  if (written instanceof RowFault) return [{ quantity: 0, total: NO_MONEY }];
  const sold = { quantity: written.quantity, total: written.total };
  const mayHaveReturn = sold.quantity > 0 && Object.values(kinds).includes('refunded');
  return mayHaveReturn ? [sold, returnOf(sold)] : [sold];
}

function cautions(cells: Cells, otherRows: number, hasShares: boolean): string[] {
  const hasMoney = ['price', 'total', 'orderTotal'].some((field) => cells.has(field));
  return [
    otherRows > 0 &&
      `Rows left out as fees, transfers, order summaries or cancellations: ${otherRows}.`,
    !cells.has('quantity') && 'No column holds a quantity, so each row counts as one unit.',
    !hasMoney && 'No column holds a price or a total, so the sales have no value.',
    hasShares && "The lines have no prices, so they share their order's total by quantity.",
  ].filter((warning) => warning !== false);
}
