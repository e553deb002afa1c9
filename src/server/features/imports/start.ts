import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { ProductSettings, SalesSettings } from '../../../domain/wire/import.ts';
import { write, type Actor } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { ensureMetricsChannel } from '../sales-import/channels.ts';
import { createTask, saveTask } from '../tasks/commands.ts';
import { addChunk, dropList } from './chunks.ts';
import { saveMapping } from './mappings.ts';
import { endReading } from './off-thread.ts';
import { ENTRIES_PER_CHUNK, type Prepared } from './reading.ts';
import { importRow, type ImportRow } from './records.ts';

type Settings = ProductSettings & SalesSettings;
type Reading = Omit<Prepared, 'chunks'> & { key: string };

/** The settings that bear on what is read from a file, as against what is then done with it. */
function keyOf({ columns = {}, decimal, dates, date, currency, channel }: Settings): string {
  return JSON.stringify([columns, decimal, dates, date, currency, channel]);
}

function readingOf({ reading }: ImportRow, settings: Settings): Reading | undefined {
  const stored = reading === null ? undefined : fromJson<Reading>(reading);
  return stored?.key === keyOf(settings) ? stored : undefined;
}

/** Whether the file has yet to be read with these settings before it can be imported with them. */
export function needsReading(row: ImportRow, settings: Settings): boolean {
  return row.task_id === null && !readingOf(row, settings);
}

/** Stores what was read from a file, in place of an earlier reading. Its task never reads the file again. */
export async function storeReading(
  { database }: Services,
  { id, account_id }: ImportRow,
  { chunks, ...outline }: Prepared,
  settings: Settings,
): Promise<void> {
  // A list of its own, as two requests may be storing at once.
  const entries = { accountId: account_id, importId: id, list: randomUUID() };
  let start = 0;
  for (const [index, { buffer }] of chunks.entries()) {
    const content = Buffer.from(buffer).toString();
    await addChunk(database.db, entries, start, content);
    start += outline.chunkLengths?.[index] ?? ENTRIES_PER_CHUNK;
    await setImmediate();
  }

  await database.transaction(async (db) => {
    const earlier = await db
      .selectFrom('imports')
      .select('entry_list')
      .where('id', '=', id)
      .executeTakeFirst();
    const { numUpdatedRows } = await db
      .updateTable('imports')
      .set({
        entry_list: entries.list,
        reading: JSON.stringify({ ...outline, key: keyOf(settings) }),
      })
      .where('id', '=', id)
      .where('task_id', 'is', null)
      .executeTakeFirstOrThrow();
    await dropList(
      db,
      numUpdatedRows > 0 ? { ...entries, list: earlier?.entry_list ?? '' } : entries,
    );
  });
}

/**
 * Starts the task that imports a stored reading. An upload is imported once, however often that is
 * asked for. A caller that gives a `digest` runs the task itself, and the job only takes over after a crash.
 */
export function startImport(
  services: Services,
  actor: Actor,
  { id, kind }: ImportRow,
  settings: Settings,
  digest?: string,
): Promise<ImportRow> {
  void endReading(services);
  return write(services, actor, async (ctx) => {
    // Locks the row, so that no other reading takes this one's place meanwhile.
    await ctx.db.updateTable('imports').set({ kind }).where('id', '=', id).execute();
    const row = await importRow(ctx, kind, id);
    if (row.task_id !== null) return row;
    const reading = readingOf(row, settings);
    if (!reading)
      throw new Refusal('in_use', 'This file is being previewed with other columns. Try again.');

    const task = await createTask(ctx, kind === 'products' ? 'product-import' : 'sales-import');
    await saveTask(ctx, task.id, {
      total: reading.chunkLengths?.reduce((sum, length) => sum + length, 0) ?? reading.read.items,
      message: reading.warnings.join(' ') || null,
    });
    if (settings.saveMapping) await saveMapping(ctx, kind, reading.mapping);
    // A sales file names buyers, and the entries do not.
    if (kind === 'sales')
      await ctx.db.deleteFrom('import_files').where('import_id', '=', id).execute();
    ctx.enqueue(
      { name: 'import.run', importId: id, taskId: task.id },
      digest && addMs(ctx.now, MINUTE_MS),
    );

    return ctx.db
      .updateTable('imports')
      .set({
        digest,
        ...reading.period,
        layout: reading.layout,
        settings: JSON.stringify({ ...settings, columns: reading.mapping }),
        reading: null,
        task_id: task.id,
        channel_id: reading.channel ? await ensureMetricsChannel(ctx, reading.channel) : null,
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
  });
}
