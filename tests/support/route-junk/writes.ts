import { sql } from 'kysely';

const ON_POSTGRES = (tables) => [
  'create schema watch',
  'create table watch.written (name text)',
  `create function watch.note() returns trigger language plpgsql as
   $$ begin insert into watch.written values (tg_table_name); return null; end $$`,
  ...tables.map(
    (table) => `create trigger watch after insert or update or delete on "${table}"
                for each row execute function watch.note()`,
  ),
];

const ON_SQLITE = (tables) => [
  'create temp table written (name text)',
  ...tables.flatMap((table) =>
    ['insert', 'update', 'delete'].map(
      (verb) => `create temp trigger watch_${verb}_${table} after ${verb} on "${table}"
                 begin insert into written values ('${table}'); end`,
    ),
  ),
];

/**
 * Has the database note each table that a row is written to. A note is rolled back with its write,
 * so what is left was committed. Gives a function that takes the notes made since it last did.
 */
export async function watchWrites({ db, location }, tables) {
  const isPostgres = location.kind === 'postgres';
  for (const statement of (isPostgres ? ON_POSTGRES : ON_SQLITE)(tables))
    await sql.raw(statement).execute(db);

  return async () => {
    const notes = db.deleteFrom(isPostgres ? 'watch.written' : 'written').returning('name');
    return [...new Set((await notes.execute()).map(({ name }) => name))];
  };
}
