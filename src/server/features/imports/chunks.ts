import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';

/** One of the long lists that an import keeps: the entries to import, its journal, or its problems. */
export interface ListName {
  accountId: number;
  importId: number;
  list: string;
}

export interface Chunk<Entry> {
  start: number;
  entries: Entry[];
}

export async function addChunk(
  db: Db,
  { accountId, importId, list }: ListName,
  start: number,
  content: string,
): Promise<void> {
  await db
    .insertInto('import_chunks')
    .values({ account_id: accountId, import_id: importId, list, start, content })
    .execute();
}

/** The chunk that holds the entry at this place. */
export async function chunkAt<Entry>(
  ctx: ReadContext,
  { importId, list }: ListName,
  place: number,
): Promise<Chunk<Entry>> {
  const { start, content } = await ctx.db
    .selectFrom('import_chunks')
    .select(['start', 'content'])
    .where('import_id', '=', importId)
    .where('list', '=', list)
    .where('start', '<=', place)
    .orderBy('start', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
  return { start, entries: fromJson(content) };
}

export async function wholeList<Entry>(db: Db, importId: number, list: string): Promise<Entry[]> {
  const rows = await db
    .selectFrom('import_chunks')
    .select('content')
    .where('import_id', '=', importId)
    .where('list', '=', list)
    .orderBy('start')
    .execute();
  return rows.flatMap(({ content }) => fromJson<Entry[]>(content));
}

export async function dropList(db: Db, { importId, list }: ListName): Promise<void> {
  await db
    .deleteFrom('import_chunks')
    .where('import_id', '=', importId)
    .where('list', '=', list)
    .execute();
}
