import Papa from 'papaparse';
import { invalidField } from '../refusal.ts';

export const MAX_FILE_BYTES = 200 * 1024 * 1024;

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down a file the header may stand, below titles and blank rows. */
const HEADER_SEARCH_ROWS = 30;

export interface TableRow {
  /** As a spreadsheet numbers it: the first row of the file is 1. */
  number: number;
  cells: string[];
}

export interface Table {
  header: string[];
  rows: TableRow[];
}

/** How many of a row's cells are column names that the caller knows. */
export type HeaderScore = (cells: readonly string[]) => number;

/** Reads delimited text. The delimiter and header row are the pair that `scoreHeader` likes best. */
export function readTable(bytes: Uint8Array, scoreHeader: HeaderScore): Table | null {
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw invalidField('file', 'The file is empty.');

  const found = findHeader(text, scoreHeader);
  if (!found) return null;

  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: found.delimiter,
    newline: '\n',
  });
  const broken = errors.find((error) => error.type === 'Quotes');
  if (broken) {
    const row = (broken.row ?? 0) + 1;
    throw invalidField('file', `Row ${row} has a quotation mark that is not closed properly.`);
  }

  const [header, ...rows] = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .slice(found.index)
    .filter((row) => row.cells.some((cell) => cell !== ''));
  return header ? { header: header.cells, rows } : null;
}

function findHeader(text: string, score: HeaderScore): { delimiter: string; index: number } | null {
  let best = { delimiter: ',', index: 0, score: 0 };
  for (const delimiter of DELIMITERS) {
    const options = { delimiter, newline: '\n' as const, preview: HEADER_SEARCH_ROWS };
    Papa.parse<string[]>(text.slice(0, 1_000_000), options).data.forEach((cells, index) => {
      const candidate = { delimiter, index, score: score(cells) };
      if (candidate.score > best.score) best = candidate;
    });
  }
  return best.score > 0 ? best : null;
}

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw invalidField('file', 'The file is larger than 200 MB.');
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes.includes(0)) {
    throw invalidField('file', 'This is not a text file. In your spreadsheet, save it as CSV.');
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some Node releases decode this as Latin-1 and lose the euro sign and quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
