import { decode, isZip } from './decode.ts';
import { readDelimited } from './delimited.ts';
import { filledCount, guessHeader, type HeaderScore, type Row } from './grid.ts';
import { requireLength, requireSize, unreadable } from './limits.ts';
import type { Worksheet } from './workbook.ts';

const MAX_HEADER_LENGTH = 200;
const MAX_FOOTER_ROWS = 6;
const TOTAL = /^((grand|page|report) |sub[ -]?)?(totals?|sum|summe|gesamt)\s*(:.*|\(.*\))?$/i;
/** The cells of a ruled line, and of a row of units under the header. */
const RULE = /^[^\p{L}\p{N}]*$/u;
const UNIT = /^[^\p{L}\p{N}]*(kg|g|lbs?|oz|cm|pcs|units|each|USD|EUR|GBP)?[^\p{L}\p{N}]*$/u;
const SIGN_OFF =
  /\b(records?|rows?)(\(s\))? (downloaded|exported|selected)|^(generated|exported|printed|report run|source:|notes?:|end of (report|file)|page \d)/i;

export interface Table extends Omit<Worksheet, 'rows'> {
  /** Each name stands once. A column without one is called "Column 3". */
  header: string[];
  /** The text above the header. */
  preamble: string;
  rows: Row[];
}

/** The one reader of files: CSV, TSV or .xlsx in, a header and its rows of text out. */
export async function readTable(bytes: Uint8Array, score: HeaderScore): Promise<Table> {
  requireSize(bytes.length);
  const sheet: Worksheet = isZip(bytes)
    ? await (await import('./workbook.ts')).readXlsx(bytes, score)
    : { rows: readDelimited(decode(bytes), score), numbers: new Set(), warnings: [] };

  const { index } = guessHeader(sheet.rows, score);
  const names = sheet.rows[index]?.cells;
  if (!names) throw unreadable('The file is empty.');

  const body = sheet.rows.slice(index + 1);
  const footerStart = findFooter(body, names.length);
  const isData = ({ cells }: Row, at: number): boolean =>
    at < footerStart &&
    !isTotal(cells) &&
    !cells.every((cell) => (at === 0 ? UNIT : RULE).test(cell)) &&
    !names.every((name, column) => name === cells[column]);
  const rows = body.filter(isData);
  requireLength(rows.length);

  return {
    header: distinctNames(names),
    preamble: sheet.rows
      .slice(0, index)
      .flatMap(({ cells }) => cells)
      .join('\n'),
    rows,
    numbers: sheet.numbers,
    warnings: [...sheet.warnings, ...describeLeftOut(body.filter((row, at) => !isData(row, at)))],
  };
}

/** "Total", followed by nothing but figures. */
function isTotal(cells: readonly string[]): boolean {
  const first = cells.findIndex((cell) => cell !== '');
  return (
    TOTAL.test(cells[first] ?? '') &&
    cells.slice(first + 1).every((cell) => !/\p{L}{4}/u.test(cell) || /^\d+ \p{L}+$/u.test(cell))
  );
}

/** Where the remarks under the data begin. */
function findFooter(rows: readonly Row[], width: number): number {
  const isRemark = (cells: readonly string[] = []): boolean => {
    const filled = filledCount(cells);
    if (filled === 1 && width > 2 && /\s/.test(cells[0] ?? '')) return true;
    const isSparse = filled === 1 || filled <= width / 2;
    return isTotal(cells) || (isSparse && cells.some((cell) => SIGN_OFF.test(cell)));
  };
  const earliest = Math.max(0, rows.length - MAX_FOOTER_ROWS);
  let start = rows.length;
  while (start > earliest && isRemark(rows[start - 1]?.cells)) start -= 1;
  return start;
}

function describeLeftOut(rows: readonly Row[]): string[] {
  if (rows.length === 0) return [];
  const listed = rows
    .slice(0, 10)
    .map(({ number }) => number)
    .join(', ');
  const more = rows.length > 10 ? ` and ${rows.length - 10} more` : '';
  return [
    `Left out as totals, footers or further headers: ${rows.length > 1 ? 'rows' : 'row'} ${listed}${more}.`,
  ];
}

function distinctNames(cells: readonly string[]): string[] {
  const taken = new Set<string>();
  return cells.map((cell, at) => {
    const name =
      cell.replace(/\s+/g, ' ').slice(0, MAX_HEADER_LENGTH).toWellFormed() || `Column ${at + 1}`;
    const distinct = taken.has(name) ? `${name} (column ${at + 1})` : name;
    taken.add(distinct);
    return distinct;
  });
}
