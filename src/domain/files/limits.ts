import { invalidField, type Refusal } from '../refusal.ts';

export const MAX_FILE_BYTES = 200 * 1024 * 1024;
const MAX_ROWS = 1_000_000;
const MAX_COLUMNS = 500;

/** How long a product import can be undone. */
export const UNDO_DAYS = 30;
/** How many rows of each kind a preview lists. */
export const PREVIEW_ROWS = 200;

/** How far down a file the header may stand, below titles and blank rows. */
export const HEADER_SEARCH_ROWS = 50;

export function unreadable(reason: string): Refusal {
  return invalidField('file', reason);
}

export function requireSize(bytes: number, when = ''): void {
  if (bytes > MAX_FILE_BYTES)
    throw unreadable(`The file is larger than 200 MB${when}. Split it into several files.`);
}

export function requireWidth(columns: number): void {
  if (columns > MAX_COLUMNS)
    throw unreadable('The file has more than 500 columns. Delete those that are not needed.');
}

export function requireLength(rows: number): void {
  if (rows > MAX_ROWS)
    throw unreadable('The file has more than 1,000,000 rows. Split it into several files.');
}
