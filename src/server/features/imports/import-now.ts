import { createHash } from 'node:crypto';
import type { RowProblem } from '../../../domain/files/cells.ts';
import type { FileKind, ProductSettings, SalesSettings } from '../../../domain/wire/import.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { read, type Actor } from '../../context.ts';
import type { Services } from '../../services.ts';
import { PROBLEMS } from './batches.ts';
import { wholeList } from './chunks.ts';
import { runImport } from './job.ts';
import type { Prepared } from './reading.ts';
import { loadImport, type ImportRow } from './records.ts';
import { startImport, storeReading } from './start.ts';
import { storeUpload, type Upload } from './uploads.ts';
import { perform } from './work.ts';

const PAUSE_BETWEEN_BATCHES_MS = 10;

/** The same import as the screen's, read and run by the caller instead of a thread and a job. */
export async function importNow(
  services: Services,
  actor: Actor,
  kind: FileKind,
  upload: Upload,
  settings: ProductSettings & SalesSettings,
): Promise<Prepared & { counts: Task['counts']; problems: RowProblem[] }> {
  const source = { place: services, actor, bytes: upload.content };
  const prepared = await perform(
    kind === 'products' ? 'prepareProducts' : 'prepareSales',
    source,
    settings,
  );

  const digest = createHash('sha256')
    .update(upload.content)
    .update(JSON.stringify([kind, settings]))
    .digest('hex');
  async function start(): Promise<ImportRow> {
    const row = await storeUpload(services, actor, kind, upload);
    await storeReading(services, row, prepared, settings);
    return startImport(services, actor, row, settings, digest);
  }
  const { id, task_id } = (await unfinished(services, actor.accountId, digest)) ?? (await start());

  await runImport(
    services,
    { accountId: actor.accountId, importId: id, taskId: task_id ?? 0 },
    // An error leaves the task running, so that the same command or the server can go on with it.
    { signal: new AbortController().signal, isLastTry: false, pauseMs: PAUSE_BETWEEN_BATCHES_MS },
  );

  const { task } = await read(services, actor, (ctx) => loadImport(ctx, kind, id));
  if (task.status !== 'done')
    throw new Error(`It stopped after ${task.done} rows. ${task.message ?? ''}`);
  return {
    ...prepared,
    counts: task.counts,
    problems: await wholeList(services.database.db, id, PROBLEMS),
  };
}

/** After a crash the same command goes on where it was, instead of adding its quantities again. */
function unfinished(
  { database }: Services,
  accountId: number,
  digest: string,
): Promise<ImportRow | undefined> {
  return database.db
    .selectFrom('imports')
    .innerJoin('tasks', 'tasks.id', 'imports.task_id')
    .selectAll('imports')
    .where('imports.account_id', '=', accountId)
    .where('digest', '=', digest)
    .where('tasks.status', '=', 'running')
    .executeTakeFirst();
}
