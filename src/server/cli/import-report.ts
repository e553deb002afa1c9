import type { RowProblem } from '../../domain/files/cells.ts';
import { isSaleLine, NEEDS_DATE } from '../../domain/files/sales/read.ts';
import { formatMoney } from '../../domain/money.ts';
import type {
  FileKind,
  ProductSettings,
  SalesSettings,
  SoldItem,
} from '../../domain/wire/import.ts';
import type { FileSource, Prepared } from '../features/imports/reading.ts';
import { readProductFile } from '../features/product-import/file.ts';
import { asQueued, previewOf as productPreview } from '../features/product-import/preview.ts';
import { readSalesFile } from '../features/sales-import/file.ts';
import { previewOf as salesPreview } from '../features/sales-import/preview.ts';

/** The flag that answers each question that a file can leave open. */
export const FLAG_HINTS: Partial<Record<string, string>> = {
  decimal: 'Use --decimal point or --decimal comma.',
  dates: 'Use --dates day-first or --dates month-first, or for 26/03/04 --dates year-first.',
  date: 'Use --date YYYY-MM-DD.',
  columns: 'Use --map "HEADER=FIELD", as in --map "Our code=sku".',
};

export interface Report extends Omit<Prepared, 'chunks'> {
  counts: Partial<Record<string, number>>;
  problems: RowProblem[];

  /** Only a dry run has these. */
  unmatched?: SoldItem[];
  rows?: object[];
}

export async function dryRun(
  kind: FileKind,
  source: FileSource,
  settings: ProductSettings & SalesSettings,
): Promise<Report> {
  if (kind === 'products') {
    const file = await readProductFile(source, settings);
    const items = [...file.entries].flatMap((entry) =>
      'values' in entry ? entry : (entry.understood ?? []),
    );
    const rows = items.map(({ row, values, names }) => ({
      row,
      ...asQueued({ price: null, cost: null, ...values }),
      ...names,
    }));
    return { ...(await productPreview(source, file, settings)), rows };
  }

  const file = await readSalesFile(source, settings);
  const preview = await salesPreview(source, file);
  const rows = file.entries
    .filter(isSaleLine)
    .map(({ row, day, order, sku, title, quantity, total, currency }) => ({
      row,
      date: day,
      order,
      sku,
      title,
      quantity,
      total: formatMoney(total),
      currency,
    }));
  const question = file.needsDate ? [`${NEEDS_DATE} ${FLAG_HINTS.date ?? ''}`] : [];
  return { ...preview, warnings: [...question, ...preview.warnings], rows };
}

function tally({
  read,
  counts: { created = 0, updated = 0 },
}: Report): Record<'created' | 'updated' | 'skipped', number> {
  return { created, updated, skipped: read.items - created - updated };
}

function columnsOf({ mapping }: Report): { used: Record<string, string>; ignored: string[] } {
  const entries = Object.entries(mapping);
  return {
    used: Object.fromEntries(
      entries.flatMap(([header, field]) => (field === null ? [] : [[field, header]])),
    ),
    ignored: entries.flatMap(([header, field]) => (field === null ? header : [])),
  };
}

export function toJson(report: Report): string {
  const { layout, read, counts, channel, problems, warnings, unmatched, rows } = report;
  return JSON.stringify({
    layout,
    read,
    ...tally(report),
    ...(Boolean(counts.cancelled) && { cancelled: counts.cancelled }),
    problems,
    ...(warnings.length > 0 && { warnings }),
    channel,
    ...(rows && { columns: columnsOf(report), unmatched, rows }),
  });
}

export function describe(report: Report): string {
  const { layout, read, counts, channel, problems, warnings, unmatched, rows } = report;
  const { used, ignored } = columnsOf(report);
  const { created, updated, skipped } = tally(report);
  const value = read.values
    ? Object.entries(read.values)
        .map(([currency, amount]) => `${amount} ${currency}`)
        .join(', ')
    : read.value;
  return [
    `${layout}: ${read.items} items, ${read.quantity} units, value ${value}`,
    `Columns used: ${Object.entries(used)
      .map(([field, header]) => `${header}=${field}`)
      .join(', ')}`,
    ignored.length > 0 && `Columns ignored: ${ignored.join(', ')}`,
    channel && `Metrics channel: ${channel}`,
    unmatched?.length && `Items that match no product: ${unmatched.length}`,
    counts.cancelled && `Earlier lines that are now cancelled: ${counts.cancelled}`,
    ...warnings,
    `${rows ? 'Dry run: ' : ''}${created} created, ${updated} updated, ${skipped} skipped`,
    ...problems.map(({ row, message }) => `Row ${row}: ${message}`),
  ]
    .filter(Boolean)
    .join('\n');
}
