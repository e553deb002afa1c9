import { sql, type Kysely } from 'kysely';
import type { Db } from './database.ts';
import { appendMany } from './insert-many.ts';
import type { Tables } from './tables.ts';

const ROWS_PER_PAGE = 500;
/** Rows with a file in them may be megabytes each. */
const FILE_ROWS_PER_PAGE = 10;

type TableName = keyof Tables;

/** Of a SQLite database, in the order that they were made, so that each follows those that it refers to. */
export async function tablesOf(sqlite: Db): Promise<TableName[]> {
  const { rows } = await sql<{ name: TableName }>`
    select name from sqlite_master
    where type = 'table' and name not like 'sqlite%' and name not like 'kysely%'
    order by rowid`.execute(sqlite);
  return rows.map(({ name }) => name);
}

/** Copies every row, with its id, between two databases that have had the same migrations. */
export async function copyTables(from: Db, to: Db, tables: readonly TableName[]): Promise<void> {
  const source = from as unknown as Kysely<Record<string, { id: number }>>;
  for (const table of tables) {
    let [afterId, size] = [0, FILE_ROWS_PER_PAGE];
    for (;;) {
      const page = source.selectFrom(table).selectAll().where('id', '>', afterId).orderBy('id');
      const rows = await page.limit(size).execute();
      const last = rows.at(-1);
      if (!last) break;
      await appendMany(to, table, rows);
      afterId = last.id;
      size = rows.some(holdsFile) ? FILE_ROWS_PER_PAGE : ROWS_PER_PAGE;
    }
  }
}

function holdsFile(row: object): boolean {
  return Object.values(row).some(
    (value) => value instanceof Uint8Array || (typeof value === 'string' && value.length > 50_000),
  );
}

/** Empties a PostgreSQL database and fills it from a SQLite one. Run it in a transaction. */
export async function replacePostgres(postgres: Db, sqlite: Db): Promise<void> {
  const tables = await tablesOf(sqlite);
  await sql`truncate ${sql.join(tables.map((table) => sql.table(table)))}`.execute(postgres);
  await copyTables(sqlite, postgres, tables);
  for (const table of tables) {
    await sql`
      select setval(pg_get_serial_sequence(${table}, 'id'), coalesce(max(id), 0) + 1, false)
      from ${sql.table(table)}`.execute(postgres);
  }
}
