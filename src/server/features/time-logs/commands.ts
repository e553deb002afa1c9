import type { Updateable } from 'kysely';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { ENDS_BEFORE_START, endsBeforeStart } from '../../../domain/time-logs/entries.ts';
import type { Instant } from '../../../domain/time.ts';
import type { TimeLogArgs, TimeLogFields } from '../../../domain/wire/time-log.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import { entryRow, loggerOf, ownEntries, ownRows, type TimeLogRow } from './queries.ts';

type FieldTimes = Partial<Record<string, Instant>>;

export async function createTimeLog(
  ctx: WriteContext,
  entry: TimeLogArgs<'timeLog.create'>,
): Promise<void> {
  requireForwardSpan(entry);
  if (await ownRows(ctx).where('client_id', '=', entry.client_id).executeTakeFirst()) return;
  await ctx.db
    .insertInto('time_logs')
    .values({ ...entry, ...loggerOf(ctx), ...stamp(ctx), created_at: ctx.now, field_times: '{}' })
    .execute();
}

/** For each field, the edit that was made later wins, whichever arrives first. */
export async function updateTimeLog(
  ctx: WriteContext,
  { client_id, changes, ifRunning }: TimeLogArgs<'timeLog.update'>,
): Promise<void> {
  const row = await entryRow(ctx, { client_id });
  if (ifRunning && row.end !== null) return;
  requireUnbilled(row);

  const times = fromJson<FieldTimes>(row.field_times);
  const newer = Object.entries(changes).filter(([field]) => (times[field] ?? '') <= ctx.at);
  const winning: Partial<TimeLogFields> = Object.fromEntries(newer);
  requireForwardSpan({ ...row, ...winning });

  for (const [field] of newer) times[field] = ctx.at;
  await save(ctx, row, { ...winning, field_times: JSON.stringify(times) });
}

/** Deleting what another device has already deleted is no conflict. */
export async function deleteTimeLog(
  ctx: WriteContext,
  { client_id }: TimeLogArgs<'timeLog.delete'>,
): Promise<void> {
  const row = await ownEntries(ctx).where('client_id', '=', client_id).executeTakeFirst();
  if (!row) return;
  requireUnbilled(row);
  await save(ctx, row, { deleted: 1, project: '', task: '' });
}

export async function markBilled(
  ctx: WriteContext,
  { client_id }: TimeLogArgs<'timeLog.markBilled'>,
): Promise<void> {
  const row = await entryRow(ctx, { client_id });
  if (row.end === null)
    throw new Refusal('in_use', 'A timer that is still running cannot be billed. Stop it first.');
  if (row.billed === 0) await save(ctx, row, { billed: 1 });
}

function requireForwardSpan(entry: TimeLogFields): void {
  if (endsBeforeStart(entry)) throw invalidField('end', ENDS_BEFORE_START);
}

function requireUnbilled({ billed }: TimeLogRow): void {
  if (billed === 1) throw new Refusal('billed', 'This entry has been billed, so it is locked.');
}

async function save(
  ctx: WriteContext,
  { id }: TimeLogRow,
  columns: Updateable<Tables['time_logs']>,
): Promise<void> {
  await ctx.db
    .updateTable('time_logs')
    .set({ ...columns, ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
}
