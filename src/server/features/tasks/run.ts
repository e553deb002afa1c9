import { Refusal } from '../../../domain/refusal.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import { systemActor, write } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { saveTask } from './commands.ts';

/** Runs a task's job unless it has ended, and records the failures that trying again cannot mend. */
export async function runTask(
  services: Services,
  { accountId, taskId }: { accountId: number; taskId: number },
  { signal, isLastTry }: JobRun,
  work: (task: Row<'tasks'>) => Promise<void>,
): Promise<void> {
  const task = await services.database.db
    .selectFrom('tasks')
    .selectAll()
    .where('id', '=', taskId)
    .executeTakeFirst();
  if (task?.status !== 'running') return;

  try {
    await work(task);
  } catch (error) {
    const final =
      error instanceof Refusal || (error instanceof ChannelError && error.fault !== 'unavailable');
    if (!final && (signal.aborted || !isLastTry)) throw error;

    const message = describeFailure(services, error);
    await write(services, systemActor(accountId), (ctx) =>
      saveTask(ctx, taskId, { status: 'failed', message }),
    );
  }
}

function describeFailure({ log }: Services, error: unknown): string {
  if (error instanceof Refusal) return error.explanation;
  if (error instanceof ChannelError) return error.message;
  log.error({ err: error }, 'task failed');
  return "Something went wrong on the server. The server's log has the cause.";
}
