import { parseInput } from '../../../domain/wire/scalars.ts';
import type { Mutation, PullRequest } from '../../../domain/wire/sync.ts';
import {
  timeLogCommands,
  type TimeLogArgs,
  type TimeLogCommandName,
  type TimeLogPull,
} from '../../../domain/wire/time-log.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { requireCommand } from '../sync/mutations.ts';
import { findReceipts } from '../sync/receipts.ts';
import { createTimeLog, deleteTimeLog, markBilled, updateTimeLog } from './commands.ts';
import { ownRows, showTimeLog } from './queries.ts';

type Handler<Name extends TimeLogCommandName> = (
  ctx: WriteContext,
  args: TimeLogArgs<Name>,
) => Promise<void>;

const HANDLERS: { [Name in TimeLogCommandName]: Handler<Name> } = {
  'timeLog.create': createTimeLog,
  'timeLog.update': updateTimeLog,
  'timeLog.delete': deleteTimeLog,
  'timeLog.markBilled': markBilled,
};

/** These name their entry by a UUID, which a restore cannot give to another, so any epoch will do. */
export async function runTimeLogMutation(ctx: WriteContext, mutation: Mutation): Promise<void> {
  const name = requireCommand(HANDLERS, mutation.name);
  const handle = HANDLERS[name] as Handler<TimeLogCommandName>;
  await handle(ctx, parseInput(timeLogCommands[name], mutation.args ?? {}, 'args'));
}

/** One person's changes are few enough to come in one answer. */
export async function pullTimeLogs(
  ctx: ReadContext,
  { cursor, pending }: PullRequest,
): Promise<TimeLogPull> {
  const { epoch, version } = await ctx.db
    .selectFrom('accounts')
    .select(['epoch', 'version'])
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  const [, cursorVersion, cursorEpoch] = /^(\d{1,15}):(.+)$/.exec(cursor ?? '') ?? [];
  const reset = cursorEpoch !== epoch || Number(cursorVersion) > version;
  const rows = await ownRows(ctx)
    .where('version', '>', reset ? 0 : Number(cursorVersion))
    .execute();

  return {
    reset,
    cursor: `${version}:${epoch}`,
    epoch,
    version,
    serverTime: ctx.now,
    timeLogs: rows.filter(({ deleted }) => deleted === 0).map(showTimeLog),
    deletions: rows.filter(({ deleted }) => deleted === 1).map(({ client_id }) => client_id),
    receipts: await findReceipts(ctx, pending),
  };
}
