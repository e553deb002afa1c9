import { Refusal } from '../../../domain/refusal.ts';
import { systemActor, type Actor } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { findMember } from '../accounts/queries.ts';
import { productImportWork } from '../product-import/apply.ts';
import { undoWork } from '../product-import/undo.ts';
import { salesImportWork } from '../sales-import/apply.ts';
import { runTask } from '../tasks/run.ts';
import { workThrough } from './batches.ts';

/** Runs an import, or its undoing, with the permissions that whoever started it has now. */
export function runImport(
  services: Services,
  job: Omit<JobOf<'import.run'>, 'name'>,
  jobRun: JobRun & { pauseMs?: number },
): Promise<void> {
  const { db } = services.database;
  return runTask(services, job, jobRun, async ({ kind, user_id }) => {
    const row = await db
      .selectFrom('imports')
      .selectAll()
      .where('id', '=', job.importId)
      .executeTakeFirstOrThrow();
    const actor =
      user_id === null
        ? systemActor(job.accountId, row.author)
        : await memberActor(services, job.accountId, user_id);
    const run = { services, actor, ...job, ...jobRun };

    if (kind === 'product-undo') await workThrough(run, undoWork(row));
    else if (row.kind === 'products') await workThrough(run, productImportWork(row));
    else await workThrough(run, salesImportWork(row));
  });
}

async function memberActor(
  { database }: Services,
  accountId: number,
  userId: number,
): Promise<Actor> {
  const member = await findMember(database.db, { accountId, userId });
  if (!member) throw new Refusal('forbidden', 'Whoever started this import has left the account.');
  return member.actor;
}
