import type { TimeLog, TimeLogCommand, TimeLogPull } from '../../domain/wire/time-log.ts';
import { QUEUED } from '../outbox.ts';
import { newUuid } from '../uuid.ts';
import type { LoggerDb } from './logger-db.ts';

const FIELDS = ['project', 'task', 'start', 'end'] as const;

function commandsFor(held: TimeLog, restored: TimeLog | undefined): TimeLogCommand[] {
  if (restored?.billed) return [];
  const { client_id, project, task, start, end } = held;
  const fields = { project, task, start, end };
  const commands: TimeLogCommand[] = [];
  if (!restored) commands.push({ name: 'timeLog.create', args: { client_id, ...fields } });
  else if (FIELDS.some((field) => held[field] !== restored[field]))
    commands.push({ name: 'timeLog.update', args: { client_id, changes: fields } });
  if (held.billed) commands.push({ name: 'timeLog.markBilled', args: { client_id } });
  return commands;
}

/**
 * After a restore, this device may have the only copy of the time logged since the backup. Each
 * change is dated as it first was, so that a later edit at the server still wins.
 */
export async function resendLost(db: LoggerDb, page: TimeLogPull): Promise<void> {
  const restored = new Map(page.timeLogs.map((log) => [log.client_id, log]));
  const deleted = new Set(page.deletions);
  const held = (await db.timeLogs.toArray()).filter(({ client_id }) => !deleted.has(client_id));
  const again = held.flatMap((log) =>
    commandsFor(log, restored.get(log.client_id)).map((command) => ({
      command,
      at: log.updated_at,
      author: '',
      label: log.project,
    })),
  );

  // The push comes before the pull, so edits of the lost entries have been refused by now.
  const heldIds = new Set(held.map(({ client_id }) => client_id));
  const refused = await db.rejections
    .filter(({ code, command }) => code === 'not_found' && heldIds.has(command.args.client_id))
    .sortBy('at');
  await db.rejections.bulkDelete(refused.map(({ id }) => id));

  await db.outbox.bulkAdd(
    [...again, ...refused].map(({ command, at, author, label }) => ({
      ...{ id: newUuid(), command, at, author, label },
      ...{ epoch: page.epoch, state: QUEUED },
    })),
  );
}
