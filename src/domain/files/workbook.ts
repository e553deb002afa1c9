import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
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

const ROW_OR_CELL = /<(?:\w+:)?(row|c)(\s[^<>]*)>/g;
const ADDRESS = /\sr\s*=\s*["']([^"']*)/;
/** The last row that a spreadsheet has. Formatting alone may reach that far. */
const LAST_ROW = 1_048_576;
const MAX_GRID_CELLS = 50_000_000;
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

  for (const [name, content] of Object.entries(parts)) {
    const xml = strFromU8(content);
    requireModestGrid(xml);
    // The library gives a cell such as #REF! as empty. As text it is reported, as in a CSV file.
    if (name.includes('worksheets/') && xml.includes(' t="e"'))
      parts[name] = strToU8(xml.replaceAll(' t="e"', ' t="str"'));
  }
  return parts;
}

/** The library fills in the whole grid, so one far row or cell would take all the memory there is. */
function requireModestGrid(xml: string): void {
  if (!xml.includes('sheetData')) return;
  let [height, width, rowNumber] = [0, 0, 0];
  for (const [, tag, attributes = ''] of xml.matchAll(ROW_OR_CELL)) {
    const address = ADDRESS.exec(attributes)?.[1];
    if (address === undefined) continue;
    const [, column = '', row] = /^([A-Z]{0,3})(\d+)$/.exec(address) ?? [];
    if (row === undefined || Number(row) > LAST_ROW) throw new Error(`No such place: ${address}`);

    if (tag === 'row') rowNumber = Number(row);
    else if (!attributes.endsWith('/')) {
      height = Math.max(height, rowNumber, Number(row));
      width = Math.max(width, columnNumber(column));
    }
  }
  requireWidth(width);
  requireLength(height - HEADER_SEARCH_ROWS);
  if (height * width > MAX_GRID_CELLS)
    throw unreadable('A sheet spans more than 50,000,000 cells. Save it as CSV.');
}

function columnNumber(letters: string): number {
  let number = 0;
  for (const letter of letters) number = number * 26 + parseInt(letter, 36) - 9;
  return number;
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
