import { HEADER_SEARCH_ROWS, requireLength, requireWidth } from './limits.ts';

export interface Row {
  /** As a spreadsheet numbers it: the first row of the file is 1. */
  number: number;
  cells: string[];
}

/** How many of a row's cells are column names that the caller knows. */
export type HeaderScore = (cells: readonly string[]) => number;

export function filledCount(cells: readonly string[]): number {
  return cells.reduce((count, cell) => count + (cell === '' ? 0 : 1), 0);
}

/** Keeps a row unless it is blank, without its padding and its empty last cells. */
export function addRow(rows: Row[], number: number, raw: readonly string[]): void {
  const cells = raw.map((cell) => cell.trim());
  while (cells.at(-1) === '') cells.pop();
  if (cells.length === 0) return;
  requireWidth(cells.length);
  requireLength(rows.length - HEADER_SEARCH_ROWS);
  rows.push({ number, cells });
}

export interface HeaderGuess {
  /** Its place among the rows that were offered. */
  index: number;
  /** Of two ways to read a file, the one with the higher rank is the better. */
  rank: number;
}

/**
 * The row with the most known column names. Where no row has two, it is the first that is about as
 * wide as the data, which titles above it are not.
 */
export function guessHeader(rows: readonly Row[], score: HeaderScore): HeaderGuess {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const scores = top.map(({ cells }) => score(cells));
  const best = Math.max(0, ...scores);
  if (best >= 2) return { index: scores.indexOf(best), rank: best };

  const widths = top.map(({ cells }) => filledCount(cells));
  const widest = Math.max(0, ...widths);
  const index = Math.max(
    0,
    widths.findIndex((width) => width >= 0.75 * widest),
  );
  const alike = widths.filter((width) => width > 1 && width === widths[index]).length;
  return { index, rank: ((scores[index] ?? 0) + alike / (top.length + 1)) * 0.9 };
}
