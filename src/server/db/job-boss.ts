import { CompiledQuery, sql } from 'kysely';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { JOB_RETRIES, JOB_RETRY_RANGE, type Job, type JobQueue } from '../jobs/queue.ts';
import type { Db } from './database.ts';

const QUEUE = 'packhouse';
/** A job whose server died is handed out again after this long. */
const ABANDONED_AFTER_SECONDS = 300;

function through(db: Db): PgBoss.Db {
  return { executeSql: (text, values) => db.executeQuery(CompiledQuery.raw(text, values)) };
}

/** The queue on PostgreSQL. */
export async function bossQueue(db: Db, url: string, log: Logger): Promise<JobQueue> {
  const boss = new PgBoss({ connectionString: url, max: 3, schedule: false, deleteAfterDays: 1 });
  boss.on('error', (error) => {
    log.error({ err: error }, 'job queue failed');
  });
  await boss.start();
  // "short" keeps one waiting job per key.
  await boss.createQueue(QUEUE, { name: QUEUE, policy: 'short' });

  return {
    async add(transaction, { job, key, runAt }) {
      await boss.send(QUEUE, job, {
        db: through(transaction),
        singletonKey: key,
        retryLimit: JOB_RETRIES,
        retryDelay: JOB_RETRY_RANGE.firstMs / 1000,
        retryBackoff: true,
        expireInSeconds: ABANDONED_AFTER_SECONDS,
        ...(runAt !== undefined && { startAfter: new Date(runAt) }),
      });
    },

    // Another server may be running the active jobs, so pg-boss waits for them to expire.
    recover: () => Promise.resolve(),

    async claim(limit) {
      const jobs = await boss.fetch<Job>(QUEUE, { batchSize: limit, includeMetadata: true });
      return jobs.map(({ id, data, retryCount }) => ({
        job: data,
        isLastTry: retryCount >= JOB_RETRIES,
        complete: () => boss.complete(QUEUE, id),
        fail: () => boss.fail(QUEUE, id),
      }));
    },

    depth() {
      const isDue = sql`state < 'active' and start_after <= now()`;
      const dueFor = sql`now() - min(start_after) filter (where ${isDue})`;
      return db
        .selectFrom(sql`pgboss.job`.as('job'))
        .select([
          sql<number>`count(*) filter (where ${isDue})`.as('waiting'),
          sql<number>`count(*) filter (where state = 'active')`.as('running'),
          sql<number>`coalesce(extract(epoch from ${dueFor}) * 1000, 0)::bigint`.as('oldestDueMs'),
        ])
        .executeTakeFirstOrThrow();
    },

    close: () => boss.stop({ graceful: false, wait: true }),
  };
}
