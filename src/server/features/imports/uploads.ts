import { setImmediate } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { MAX_FILE_BYTES, UNDO_DAYS } from '../../../domain/files/limits.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { storableText } from '../../../domain/text.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { FileKind, UploadAnswer } from '../../../domain/wire/import.ts';
import type { Actor } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { actorOf } from '../../http/access.ts';
import { readMultipart } from '../../http/multipart.ts';
import type { Services } from '../../services.ts';
import { readOffThread } from './off-thread.ts';

/** Small enough that storing one holds the database for only a moment. */
const PIECE_BYTES = 2 * 1024 * 1024;

export interface Upload {
  name: string;
  content: Buffer;
}

/** A file that cannot be read is refused before anything is stored. */
export async function receiveUpload(
  services: Services,
  request: FastifyRequest,
  kind: FileKind,
): Promise<UploadAnswer> {
  const upload = request.isMultipart()
    ? (await readMultipart(request, MAX_FILE_BYTES)).file
    : undefined;
  if (!upload) throw invalidField('file', 'Send the file as multipart/form-data.');

  const actor = actorOf(request);
  const work = kind === 'products' ? 'inspectProducts' : 'inspectSales';
  const sheet = await readOffThread(services, actor, work, [upload.content], undefined);
  const { id, file_name } = await storeUpload(services, actor, kind, upload);
  return { file_id: id, file_name, ...sheet };
}

/** Devices mirror none of this, so it needs no account version. */
export async function storeUpload(
  { database: { db }, clock }: Services,
  { accountId, userId, name: author }: Actor,
  kind: FileKind,
  { name, content }: Upload,
): Promise<Row<'imports'>> {
  const file_name = storableText(name, 255) || 'Unnamed file';
  const row = await db
    .insertInto('imports')
    .values({
      account_id: accountId,
      kind,
      user_id: userId,
      author,
      file_name,
      created_at: clock().toISOString(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  for (let start = 0; start < content.length; start += PIECE_BYTES) {
    const piece = content.subarray(start, start + PIECE_BYTES);
    await db
      .insertInto('import_files')
      .values({ account_id: accountId, import_id: row.id, content: piece })
      .execute();
    await setImmediate();
  }
  return row;
}

export async function loadUpload(
  { database: { db } }: Services,
  importId: number,
): Promise<Buffer[]> {
  const pieces: Buffer[] = [];
  const all = db.selectFrom('import_files').where('import_id', '=', importId).orderBy('id');
  for (const { id } of await all.select('id').execute()) {
    pieces.push(
      (await all.select('content').where('id', '=', id).executeTakeFirstOrThrow()).content,
    );
    await setImmediate();
  }
  if (pieces.length === 0)
    throw new Refusal('not_found', 'That file is no longer kept. Upload it again.');
  return pieces;
}

/** An upload that nobody imported goes after a day. An import's file and journal go when it can no longer be undone. */
export async function pruneUploads({ database: { db }, clock }: Services): Promise<void> {
  const daysAgo = (days: number): string => addMs(clock().toISOString(), -days * DAY_MS);
  await db
    .deleteFrom('imports')
    .where('task_id', 'is', null)
    .where('created_at', '<', daysAgo(1))
    .execute();

  // A day late, so that an undo which has just begun can finish.
  const old = db
    .selectFrom('imports')
    .select('id')
    .where('created_at', '<', daysAgo(UNDO_DAYS + 1));
  await db.deleteFrom('import_files').where('import_id', 'in', old).execute();
  await db.deleteFrom('import_chunks').where('import_id', 'in', old).execute();
}
