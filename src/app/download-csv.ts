import Papa from 'papaparse';

/** Text that a spreadsheet would run as a formula is written so that it stays text. */
export function downloadCsv(fileName: string, rows: (string | number)[][]): void {
  const csv = Papa.unparse(rows, { escapeFormulae: true });
  // The byte-order mark tells Excel that this is UTF-8.
  const href = URL.createObjectURL(new Blob(['\uFEFF', csv], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
