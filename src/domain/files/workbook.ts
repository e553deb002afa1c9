import { strFromU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { Refusal } from '../refusal.ts';
import { addRow, guessHeader, type HeaderScore, type Row } from './grid.ts';
import {
  HEADER_SEARCH_ROWS,
  requireLength,
  requireSize,
  requireWidth,
  unreadable,
} from './limits.ts';

/** A cell with content in column SA or beyond, or past row 999,999. */
const FAR_CELL = /<(?:\w+:)?c r="(?=[A-Z]{3}|[S-Z][A-Z]|[A-Z]+\d{7})([A-Z]+)(\d+)"[^>]*(?<!\/)>/g;
/** A spreadsheet keeps this many digits of a number. */
const PRECISION = 15;

export interface Worksheet {
  rows: Row[];
  /** The cells that were stored as numbers, whose point is a decimal point in any country. */
  numbers: Set<string>;
  warnings: string[];
}

/** The sheet of an .xlsx file that has the best header, with every cell as text. */
export async function readXlsx(bytes: Uint8Array, score: HeaderScore): Promise<Worksheet> {
  const numbers = new Set<string>();
  const sheets = (await sheetsOf(bytes)).flatMap(({ sheet: name, data }) => {
    const rows: Row[] = [];
    data.forEach((cells, index) => {
      addRow(
        rows,
        index + 1,
        cells.map((cell) => textOf(cell, numbers)),
      );
    });
    return rows.length > 0 ? [{ name, rows, rank: guessHeader(rows, score).rank }] : [];
  });

  const [best, another] = sheets.toSorted((a, b) => b.rank - a.rank);
  const warnings =
    best && another ? [`Of the workbook's sheets, only "${best.name}" was read.`] : [];
  return { rows: best?.rows ?? [], numbers, warnings };
}

async function sheetsOf(bytes: Uint8Array): Promise<{ sheet: string; data: unknown[][] }[]> {
  try {
    // Handed over uncompressed, as the library would inflate in workers that the page's policy forbids.
    const stored = zipSync(unpackWithinLimits(bytes), { level: 0 });
    return await readWorkbook(stored.buffer);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw unreadable('This workbook is damaged. Save it again as CSV or .xlsx.');
  }
}

function unpackWithinLimits(bytes: Uint8Array): Unzipped {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  requireSize(size, ' when unpacked');

  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  if (!Object.keys(parts).some((name) => name.startsWith('xl/')))
    throw unreadable(
      'This is an archive, but no .xlsx workbook. Unpack it, or save it as CSV or .xlsx.',
    );

  // The library fills in the whole grid, so one far cell would take all the memory there is.
  for (const [name, content] of Object.entries(parts)) {
    if (!name.includes('worksheets/')) continue;
    for (const [, column = '', row] of strFromU8(content).matchAll(FAR_CELL)) {
      requireWidth(
        Array.from(column).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0),
      );
      requireLength(Number(row) - HEADER_SEARCH_ROWS);
    }
  }
  return parts;
}

function textOf(cell: unknown, numbers: Set<string>): string {
  if (typeof cell === 'string') return cell.replaceAll('\0', '');
  if (typeof cell === 'boolean') return String(cell);
  if (cell instanceof Date) return wallTime(cell);
  if (typeof cell !== 'number') return '';

  // Beyond its precision a code has lost digits, and this spelling has it reported.
  if (Math.abs(cell) >= 10 ** PRECISION) return cell.toExponential().toUpperCase();
  const text = String(Number(cell.toPrecision(PRECISION)));
  if (text.includes('.')) numbers.add(text);
  return text;
}

/** A workbook's dates have no time zone. The library gives them as if they were UTC. */
function wallTime(date: Date): string {
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000);
  if (Number.isNaN(rounded.getTime())) return '';
  return rounded.toISOString().slice(0, 19).replace('T', ' ').replace(' 00:00:00', '');
}
