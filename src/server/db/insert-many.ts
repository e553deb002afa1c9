import { CompiledQuery, type Insertable } from 'kysely';
import { batchesOf } from '../../domain/collections.ts';
import type { Db } from './database.ts';
import type { Tables } from './tables.ts';

/** Small, so that the database has few different statements to prepare. */
const ROWS_PER_STATEMENT = 25;

type Values = Record<string, unknown>;
type Rows<Name extends keyof Tables> = readonly Insertable<Tables[Name]>[];

/** Inserts rows that all have the same columns, and gives their ids in the rows' order. */
export async function insertMany<Name extends keyof Tables>(
  db: Db,
  table: Name,
  rows: Rows<Name>,
): Promise<number[]> {
  const ids = await insertSlices(db, table, rows, ' returning id');
  // Ids rise with the rows, but neither database promises to return them in order.
  return ids.sort((a, b) => a - b);
}

/** The same without the ids, which take a quarter of the time to hand back. */
export async function appendMany<Name extends keyof Tables>(
  db: Db,
  table: Name,
  rows: Rows<Name>,
): Promise<void> {
  await insertSlices(db, table, rows, '');
}

/** Building a statement costs more than running it, so one is built and then given each slice's values. */
async function insertSlices(
  db: Db,
  table: keyof Tables,
  all: readonly Values[],
  ending: string,
): Promise<number[]> {
  // A column without a value in any row is left to its default.
  const columns = Object.keys(all[0] ?? {}).filter((column) =>
    all.some((row) => (row[column] ?? null) !== null),
  );
  const blank = Object.fromEntries(columns.map((column) => [column, 0]));
  const statements = new Map<number, string>();
  const ids: number[] = [];

  for (const slice of batchesOf(all, ROWS_PER_STATEMENT)) {
    const sql =
      statements.get(slice.length) ??
      db
        .insertInto(table)
        .values(slice.map(() => blank))
        .compile().sql + ending;
    statements.set(slice.length, sql);

    const values: unknown[] = [];
    for (const row of slice) for (const column of columns) values.push(row[column] ?? null);
    const result = await db.executeQuery<{ id: number }>(CompiledQuery.raw(sql, values));
    for (const { id } of result.rows) ids.push(id);
  }
  return ids;
}
