import { sql, type Insertable } from 'kysely';
import type { Job, JobQueue } from '../jobs/queue.ts';
import { fromJson } from './columns.ts';
import type { Db } from './database.ts';
import type { Tables } from './tables.ts';

// On PostgreSQL the jobs lie with pg-boss. In a backup they lie in the table that SQLite uses.

export const JOBS_QUEUE = 'packhouse';

export async function waitingJobs(postgres: Db): Promise<Insertable<Tables['jobs']>[]> {
  const found = await sql`select 1 where to_regclass('pgboss.job') is not null`.execute(postgres);
  if (found.rows.length === 0) return [];
  const { rows } = await sql<{ key: string; job: string; start_after: Date }>`
    select singleton_key as key, data::text as job, start_after
    from pgboss.job where name = ${JOBS_QUEUE} and state < 'completed'
    order by created_on`.execute(postgres);
  return rows.map(({ key, job, start_after }) => ({
    key,
    job,
    state: 'retrying',
    run_at: start_after.toISOString(),
  }));
}

/** Hands the table's jobs to pg-boss, in place of those that it had. */
export async function adoptJobs(postgres: Db, queue: JobQueue): Promise<void> {
  await sql`delete from pgboss.job`.execute(postgres);
  for (const { key, job, run_at } of await postgres.deleteFrom('jobs').returningAll().execute())
    await queue.add(postgres, { key, job: fromJson<Job>(job), runAt: run_at });
}
