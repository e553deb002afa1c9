import { groupBy } from '../../collections.ts';
import type { Cells } from '../cells.ts';
import type { Row } from '../grid.ts';
import type { Sheet } from '../mapping.ts';
import type { SaleKind, SalesLayout } from './layouts.ts';

export interface SaleRow extends Row {
  kind: Exclude<SaleKind, 'other'>;
  /** The same for the rows of one order. */
  orderKey: string | undefined;
}

/** The rows that are sales, returns or cancelled, with what only their order's first row says filled in. */
export function saleRows({ table, layout, columns }: Sheet<SalesLayout>, cells: Cells): SaleRow[] {
  const inherited = [
    'date',
    'currency',
    'order',
    'orderTotal',
    ...(layout.inherited ?? []),
  ].flatMap((field) => columns.get(field) ?? []);
  const orderKey = (row: Row): string | undefined =>
    cells.word(row, 'record') ?? cells.word(row, 'order');
  const orders = groupBy(table.rows, orderKey);
  const lineFields = layout.lineFields?.filter((field) => cells.has(field)) ?? [];

  return table.rows.flatMap((own): SaleRow | [] => {
    const key = orderKey(own);
    const siblings = key === undefined ? [] : (orders.get(key) ?? []);
    const row = inherit(own, siblings, inherited);
    const kind = kindOf(row, layout, cells);
    const isLine = lineFields.length === 0 || lineFields.some((field) => cells.word(row, field));
    return kind !== 'other' && isLine
      ? { number: row.number, cells: row.cells, kind, orderKey: key }
      : [];
  });
}

/** An order that sorting has shuffled is not searched further than this. */
const SIBLINGS_SEARCHED = 100;

function inherit(row: Row, siblings: readonly Row[], places: readonly number[]): Row {
  const empty = siblings.length > 1 ? places.filter((at) => !row.cells[at]) : [];
  if (empty.length === 0) return row;
  const cells = [...row.cells];
  const near = siblings.slice(0, SIBLINGS_SEARCHED);
  for (const at of empty) cells[at] = near.find((sibling) => sibling.cells[at])?.cells[at] ?? '';
  return { number: row.number, cells: Array.from(cells, (cell: string | undefined) => cell ?? '') };
}

function kindOf(row: Row, { kinds = {} }: SalesLayout, cells: Cells): SaleKind {
  const meaning = (word: string | undefined): SaleKind | undefined =>
    word !== undefined && Object.hasOwn(kinds, word) ? kinds[word] : undefined;
  if (cells.word(row, 'cancelledAt') || meaning(cells.word(row, 'itemStatus')) === 'cancelled')
    return 'cancelled';
  if (!cells.has('kind')) return 'sale';
  // "Cancelled by buyer" is cancelled.
  return meaning(cells.word(row, 'kind')?.replace(/ by .*/, '')) ?? kinds['*'] ?? 'sale';
}
