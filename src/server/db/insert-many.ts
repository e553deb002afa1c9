import { CompiledQuery, type Insertable, type QueryResult } from 'kysely';
import { batchesOf } from '../../domain/collections.ts';
import { isPostgres, placeholder, type Db } from './database.ts';
import type { Tables } from './tables.ts';

/** Small, so that the database has few different statements to prepare. */
const ROWS_PER_STATEMENT = 25;

type Values = Record<string, unknown>;
type Rows<Name extends keyof Tables> = readonly Insertable<Tables[Name]>[];

/** Inserts rows that all have the same columns and no id, and gives their ids in the rows' order. */
export async function insertMany<Name extends keyof Tables>(
  db: Db,
  table: Name,
  rows: Rows<Name>,
): Promise<number[]> {
  if (isPostgres(db)) {
    const results = await insertSlices(db, table, rows, ' returning id');
    // Ids rise with the rows, but need not be returned in order.
    return results.flatMap((result) => result.rows.map(({ id }) => id)).sort((a, b) => a - b);
  }
  // SQLite numbers a statement's rows without gaps, and handing each id back would take a quarter of the time.
  return (await insertSlices(db, table, rows)).flatMap(({ insertId, numAffectedRows }) => {
    const [last, length] = [Number(insertId), Number(numAffectedRows)];
    return Array.from({ length }, (_, index) => last - length + 1 + index);
  });
}

/** The same for a caller that needs no ids. */
export async function appendMany<Name extends keyof Tables>(
  db: Db,
  table: Name,
  rows: Rows<Name>,
): Promise<void> {
  await insertSlices(db, table, rows);
}

/** Building a statement costs more than running it, so one is built and then given each slice's values. */
async function insertSlices(
  db: Db,
  table: keyof Tables,
  all: readonly Values[],
  ending = '',
): Promise<QueryResult<{ id: number }>[]> {
  const columns = columnsOf(db, all);
  const statements = new Map<number, string>();
  const results: QueryResult<{ id: number }>[] = [];

  for (const slice of batchesOf(all, ROWS_PER_STATEMENT)) {
    const sql =
      statements.get(slice.length) ?? statement(db, table, columns, slice.length) + ending;
    statements.set(slice.length, sql);

    const values = columns.shared.map((column) => slice[0]?.[column]);
    for (const row of slice) for (const column of columns.own) values.push(row[column] ?? null);
    results.push(await db.executeQuery(CompiledQuery.raw(sql, values)));
  }
  return results;
}

interface Columns {
  /** The same in every row, and so passed once to a statement. */
  shared: string[];
  own: string[];
}

/** A column without a value in any row is left to its default. */
function columnsOf(db: Db, rows: readonly Values[]): Columns {
  const [first = {}] = rows;
  const filled = Object.keys(first).filter((column) =>
    rows.some((row) => (row[column] ?? null) !== null),
  );
  // PostgreSQL would take the values of a nested list for text.
  const shares = !isPostgres(db) && rows.length >= ROWS_PER_STATEMENT;
  const own = filled.filter(
    (column) => !shares || rows.some((row) => row[column] !== first[column]),
  );
  return own.length === 0
    ? { shared: [], own: filled }
    : { shared: filled.filter((column) => !own.includes(column)), own };
}

function statement(db: Db, table: keyof Tables, { shared, own }: Columns, length: number): string {
  let count = 0;
  const marks = (columns: string[]): string => columns.map(() => placeholder(db, count++)).join();
  const names = [...shared, ...own].map((column) => `"${column}"`).join();
  const once = marks(shared);
  const rows = `values ${Array.from({ length }, () => `(${marks(own)})`).join()}`;
  return `insert into "${table}" (${names}) ${once ? `select ${once}, * from (${rows})` : rows}`;
}
