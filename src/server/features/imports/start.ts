import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { ProductSettings, SalesSettings } from '../../../domain/wire/import.ts';
import { write, type Actor } from '../../context.ts';
import type { Services } from '../../services.ts';
import { ensureMetricsChannel } from '../sales-import/channels.ts';
import { createTask, saveTask } from '../tasks/tasks.ts';
import { addChunk, dropList } from './chunks.ts';
import { saveMapping } from './mappings.ts';
import { ENTRIES_PER_CHUNK, type Prepared } from './reading.ts';
import { importRow, type ImportRow } from './records.ts';

interface Start {
  /** For sales it names the metrics channel. */
  prepared: Prepared & { channel?: string };
  settings: ProductSettings | SalesSettings;
  /** Given by a caller that runs the task itself. The server's job then only takes over after a crash. */
  digest?: string;
}

/**
 * Stores what was read from a file and starts the task that imports it, which so never reads the
 * file again. An upload is imported once, however often that is asked for.
 */
export async function startImport(
  services: Services,
  actor: Actor,
  { id, kind }: ImportRow,
  { prepared, settings, digest }: Start,
): Promise<ImportRow> {
  // A list of its own, as two requests may be storing at once and only one of them will start.
  const entries = { accountId: actor.accountId, importId: id, list: randomUUID() };
  for (const [index, content] of prepared.chunks.entries()) {
    await addChunk(services.database.db, entries, index * ENTRIES_PER_CHUNK, content);
    await setImmediate();
  }

  return write(services, actor, async (ctx) => {
    const row = await importRow(ctx, kind, id);
    if (row.task_id !== null) {
      await dropList(ctx.db, entries);
      return row;
    }

    const task = await createTask(ctx, kind === 'products' ? 'product-import' : 'sales-import');
    await saveTask(ctx, task.id, {
      total: prepared.read.items,
      message: prepared.warnings.join(' ') || null,
    });
    if (settings.saveMapping) await saveMapping(ctx, kind, prepared.mapping);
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
        layout: prepared.layout,
        settings: JSON.stringify({ ...settings, columns: prepared.mapping }),
        entry_list: entries.list,
        task_id: task.id,
        channel_id: prepared.channel ? await ensureMetricsChannel(ctx, prepared.channel) : null,
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
  });
}
