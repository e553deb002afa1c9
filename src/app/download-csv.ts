import { batchesOf } from '../domain/collections.ts';
import { BYTE_ORDER_MARK, toCsv, type Cell } from '../domain/files/csv.ts';

const ROWS_BETWEEN_PAUSES = 1000;

/** Hands the browser a CSV file made of these pieces. */
export function saveCsv(fileName: string, pieces: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, ...pieces], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Writes a long list in slices, so that the page keeps answering. */
export async function downloadCsv(
  fileName: string,
  rows: readonly (readonly Cell[])[],
): Promise<void> {
  const pieces: Blob[] = [];
  for (const slice of batchesOf(rows, ROWS_BETWEEN_PAUSES)) {
    if (pieces.length > 0) await new Promise((resume) => setTimeout(resume));
    pieces.push(new Blob([toCsv(slice)]));
  }
  saveCsv(fileName, pieces);
}
