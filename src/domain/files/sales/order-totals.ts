import { groupBy } from '../../collections.ts';
import type { Row } from '../grid.ts';
import { headerOf, type Sheet } from '../mapping.ts';

/**
 * Many shops repeat an order's total on each of its lines, under a header as plain as "Total".
 * Taken for the lines' own, it would count the order once for each of them.
 */
export function checkLineTotals(sheet: Sheet): void {
  const { table, columns, warnings } = sheet;
  const totalAt = columns.get('total');
  if (totalAt === undefined || !columns.has('order')) return;
  const cell = ({ cells }: Row, field: string): string => cells[columns.get(field) ?? -1] ?? '';
  const differ = (lines: readonly Row[], ...fields: string[]): boolean =>
    new Set(lines.map((line) => fields.map((field) => cell(line, field)).join('\n'))).size > 1;

  const numbered = table.rows.filter((row) => cell(row, 'order') && cell(row, 'total'));
  const orders = [...groupBy(numbered, (row) => cell(row, 'order')).values()];
  if (orders.some((lines) => differ(lines, 'total'))) return;

  const repeats = `The column "${headerOf(sheet, 'total')}" is the same on all lines of an order`;
  // Two at 5.00 may come to the same as one at 10.00, so only one of the two may differ.
  const isProof = (lines: Row[]): boolean => differ(lines, 'price') !== differ(lines, 'quantity');
  if (columns.has('price') && orders.some(isProof)) {
    warnings.push(`${repeats}, so the lines are valued at their price times their quantity.`);
    columns.delete('total');
  } else if (!columns.has('price') && orders.some((lines) => differ(lines, 'sku', 'title')))
    warnings.push(`${repeats}. If it is the order's total, choose "Order total" for it.`);
}
