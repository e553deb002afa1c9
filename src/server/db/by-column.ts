import { sql, type RawBuilder } from 'kysely';
import type { JsonText } from './columns.ts';
import { isPostgres, type Db } from './database.ts';

/** An SQL expression that gives a number or a text, or one that gives JSON text. Never a user's words. */
export type Column = string | { json: string };

const ONLY_NULLS = /^\[(null,)*(null)?]$/;
const ONE_VALUE = /^\[(-?\d+|"[^"\\]*"|\{})(?:,\1)+]$/;

/** A column that holds `true` where the condition does, and is null elsewhere. */
export function trueIf(condition: string): Column {
  return { json: `case when ${condition} then 'true' end` };
}

/**
 * The rows of `source`, which is all that follows FROM, as one JSON array for each column. The
 * database writes these many times faster than it hands over rows. An array of nothing but nulls is emptied.
 */
export async function readByColumn<Name extends string>(
  db: Db,
  columns: Partial<Record<Name, Column>>,
  source: RawBuilder<unknown>,
): Promise<Partial<Record<Name, JsonText>>> {
  const named = Object.entries(columns) as [Name, Column][];
  const values = named.map(
    ([name, column]) => `${typeof column === 'string' ? column : column.json} as "${name}"`,
  );
  const arrays = named.map(([name, column]) => `${arrayOf(db, `"${name}"`, column)} as "${name}"`);

  const { rows } = await sql<Record<Name, JsonText | null>>`
    select ${sql.raw(arrays.join(', '))}
    from (select ${sql.raw(values.join(', '))} from ${source}) as found`.execute(db);

  return Object.fromEntries(
    named.map(([name]) => {
      const array = rows[0]?.[name] ?? '[]';
      return [name, ONLY_NULLS.test(array) ? '[]' : array];
    }),
  ) as Record<Name, JsonText>;
}

function arrayOf(db: Db, name: string, column: Column): string {
  if (typeof column !== 'string') return `'[' || string_agg(coalesce(${name}, 'null'), ',') || ']'`;
  return isPostgres(db)
    ? `cast(array_to_json(array_agg(${name})) as text)`
    : `json_group_array(${name})`;
}

/** Cuts each column that only repeats a whole number, a plain text or an empty object to its first value. */
export function withoutRepeats<Columns extends Partial<Record<string, JsonText>>>(
  columns: Columns,
): Columns {
  return Object.fromEntries(
    Object.entries(columns).map(([name, array]) => [name, array?.replace(ONE_VALUE, '[$1]')]),
  ) as Columns;
}

/** One JSON object from the JSON texts of its fields. */
export function jsonObject(fields: Partial<Record<string, JsonText>>): JsonText {
  const pairs = Object.entries(fields).map(([name, json]) => `"${name}":${json ?? 'null'}`);
  return `{${pairs.join(',')}}`;
}
