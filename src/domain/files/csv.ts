import Papa from 'papaparse';

/** Null and undefined are empty cells. */
export type Cell = string | number | null | undefined;

/** Tells Excel that a file is UTF-8. */
export const BYTE_ORDER_MARK = '\uFEFF';

/**
 * What a spreadsheet would run, which a negative number is not. Text that already looks guarded is
 * guarded again, so that taking one apostrophe off always gives it back.
 */
const RUNNABLE = /^(?!-\d+(?:\.\d+)?$)'*[=+\-@\t\r]/;

/** Rows as CSV, each with its line end. Text that would be run gets an apostrophe in front. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  if (rows.length === 0) return '';
  return `${Papa.unparse(rows as Cell[][], { escapeFormulae: RUNNABLE })}\r\n`;
}

/** Takes off the apostrophe that `toCsv` adds. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && RUNNABLE.test(cell) ? cell.slice(1) : cell;
}
