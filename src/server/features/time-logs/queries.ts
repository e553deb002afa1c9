import type { Selectable, SelectQueryBuilder } from 'kysely';
import { notFound } from '../../../domain/refusal.ts';
import type { TimeLog } from '../../../domain/wire/time-log.ts';
import type { ReadContext } from '../../context.ts';
import type { Tables } from '../../db/tables.ts';

export type TimeLogRow = Selectable<Tables['time_logs']>;
type TimeLogQuery = SelectQueryBuilder<Tables, 'time_logs', TimeLogRow>;

export function loggerOf({ accountId, actor }: ReadContext): {
  account_id: number;
  user_id: number;
} {
  if (actor.userId === null) throw new Error('Only a user has time logs.');
  return { account_id: accountId, user_id: actor.userId };
}

/** The caller's own rows, deleted ones too. Nobody reads another person's. */
export function ownRows(ctx: ReadContext): TimeLogQuery {
  return ctx.db
    .selectFrom('time_logs')
    .selectAll()
    .where((eb) => eb.and(loggerOf(ctx)));
}

export function ownEntries(ctx: ReadContext): TimeLogQuery {
  return ownRows(ctx).where('deleted', '=', 0);
}

export async function entryRow(
  ctx: ReadContext,
  key: { id: number } | { client_id: string },
): Promise<TimeLogRow> {
  const row = await ownEntries(ctx)
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  if (!row) throw notFound('time log task');
  return row;
}

export function showTimeLog(row: TimeLogRow): TimeLog {
  const { id, client_id, project, task, start, end, created_at, updated_at } = row;
  const billed = row.billed === 1;
  return { id, client_id, project, task, start, end, billed, created_at, updated_at };
}
