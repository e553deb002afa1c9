import { groupBy } from '../../collections.ts';
import { Cells, type RowProblem } from '../cells.ts';
import { toCsv, unguard } from '../csv.ts';
import type { Row } from '../grid.ts';
import type { Sheet } from '../mapping.ts';
import { itemRows } from './families.ts';
import type { ProductLayout } from './layout.ts';

/**
 * These rows under the file's own headers, each with its problem in front. Once mended they can be
 * imported alone, as a variant brings along what it needs from its parent.
 */
export function refusedRowsCsv(
  sheet: Sheet<ProductLayout>,
  problems: readonly RowProblem[],
): string {
  const { header } = sheet.table;
  const byRow = groupBy(problems, ({ row }) => row);
  const titleAt = sheet.columns.get('title');
  const lines = [['Problem', ...header]];
  let lastParent: Row | undefined;

  for (const row of itemRows(sheet, new Cells(sheet, 'point'))) {
    const [problem] = byRow.get(row.number) ?? [];
    if (!problem) continue;
    if (row.parentRow && row.parentRow !== lastParent)
      lines.push(['', ...row.parentRow.cells.map(unguard)]);
    lastParent = row.parentRow;

    const cells = Array.from({ length: Math.max(header.length, row.cells.length) }, (_, at) =>
      unguard(row.cells[at] ?? ''),
    );
    if (!row.parentRow && titleAt !== undefined) cells[titleAt] = row.name ?? '';
    lines.push([`Row ${row.number}: ${problem.message}`, ...cells]);
  }
  return toCsv(lines);
}
