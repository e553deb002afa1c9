import { addMs, DAY_MS } from '../../domain/time.ts';
import type { Services } from '../services.ts';

const TASK_DAYS = 90;
const NOTIFICATION_DAYS = 90;
const AUDIT_DAYS = 730;

/** Deletes the records of what happened long ago, other than orders and the ledger, which stay. */
export async function pruneHistory({ database: { db }, clock }: Services): Promise<void> {
  const daysAgo = (days: number): string => addMs(clock().toISOString(), -days * DAY_MS);

  await db
    .deleteFrom('notifications')
    .where('created_at', '<', daysAgo(NOTIFICATION_DAYS))
    .execute();
  await db.deleteFrom('audit_entries').where('at', '<', daysAgo(AUDIT_DAYS)).execute();

  // An import's task holds the counts that its screen shows.
  const imports = db.selectFrom('imports');
  await db
    .deleteFrom('tasks')
    .where('status', '!=', 'running')
    .where('created_at', '<', daysAgo(TASK_DAYS))
    .where('id', 'not in', imports.select('task_id').where('task_id', 'is not', null))
    .where('id', 'not in', imports.select('undo_task_id').where('undo_task_id', 'is not', null))
    .where('id', 'not in', db.selectFrom('listing_imports').select('task_id'))
    .execute();
}
