import { sql, type Expression, type SqlBool } from 'kysely';
import { isPostgres, type Db } from './database.ts';

/** Whether a column holds one of these texts. They are one parameter, so there may be any number. */
export function isAnyOf(db: Db, column: string, texts: readonly string[]): Expression<SqlBool> {
  return isPostgres(db)
    ? sql`${sql.ref(column)} = any(${texts})`
    : sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(texts)}))`;
}
