import { CompiledQuery, type Updateable } from 'kysely';
import { placeholder, type Db } from './database.ts';
import type { Tables } from './tables.ts';

export type RowChange<Name extends keyof Tables> = Updateable<Tables[Name]> & { id: number };

/** Gives each row its own values for the same columns. Building the statement costs more than running it, so it is built once. */
export async function updateMany<Name extends keyof Tables>(
  db: Db,
  table: Name,
  changes: readonly RowChange<Name>[],
): Promise<void> {
  const columns = Object.keys(changes[0] ?? {}).filter((column) => column !== 'id');
  const settings = columns.map((column, index) => `"${column}" = ${placeholder(db, index)}`);
  const sql = `update "${table}" set ${settings.join(', ')} where id = ${placeholder(db, columns.length)}`;
  for (const change of changes as readonly Record<string, unknown>[]) {
    const values = [...columns, 'id'].map((column) => change[column]);
    await db.executeQuery(CompiledQuery.raw(sql, values));
  }
}
