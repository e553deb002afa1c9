import { CompiledQuery, sql } from 'kysely';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { messageOf } from '../../domain/refusal.ts';
import {
  JOB_RETRIES,
  JOB_RETRY_RANGE,
  type ClaimedJob,
  type Job,
  type JobQueue,
} from '../jobs/queue.ts';
import type { Db } from './database.ts';
import type { Link } from './postgres/link.ts';
import { lockKey, type Query, type Session } from './postgres/session.ts';

const QUEUE = 'packhouse';
/** How often a server looks for the jobs of one that has died. */
const RECOVER_EVERY_MS = 1000;

/**
 * pg-boss can only guess from a job's age that its server has died. Instead each job is marked with
 * the session that claimed it, and runs for as long as that lives.
 */
const MARK_AS_OURS = `
  update pgboss.job
  set output = jsonb_build_object('session', $1::text), expire_in = interval '100 years'
  where id = any($2)`;

/** Without a start time, pg-boss does not count the next run as another try. */
const HAND_BACK = `update pgboss.job set state = 'retry', started_on = null, output = null`;

const RECOVER = `${HAND_BACK}
  where state = 'active' and output->>'session' != $1
    and pg_try_advisory_xact_lock(${lockKey("output->>'session'")})`;

function through(db: Db): PgBoss.Db {
  return { executeSql: (text, values) => db.executeQuery(CompiledQuery.raw(text, values)) };
}

function over(query: Query): PgBoss.Db {
  return { executeSql: async (text, values) => ({ rows: await query(text, values) }) };
}

/** The queue on PostgreSQL. */
export async function bossQueue(db: Db, link: Link, url: string, log: Logger): Promise<JobQueue> {
  // Its own connection is for its housekeeping, which it tries again every two minutes.
  const boss = new PgBoss({ connectionString: url, max: 1, schedule: false, deleteAfterDays: 1 });
  boss.on('error', (error) => {
    log.warn({ cause: messageOf(error) }, 'could not tidy the job queue');
  });
  await boss.start();
  // "short" keeps one waiting job per key.
  await boss.createQueue(QUEUE, { name: QUEUE, policy: 'short' });
  let recoveredAtMs = 0;

  async function recover(): Promise<void> {
    const { session } = link;
    recoveredAtMs = performance.now();
    await session.query(RECOVER, [session.id]);
  }

  /** Its end is recorded by the same session, so a server that has lost the job cannot touch it. */
  function claimed(session: Session, found: PgBoss.JobWithMetadata<Job>): ClaimedJob {
    const { id, data, retryCount } = found;
    const options = { db: over(session.query) };
    return {
      job: data,
      isLastTry: retryCount >= JOB_RETRIES,
      lost: session.ended,
      complete: () => boss.deleteJob(QUEUE, id, options),
      fail: () => boss.fail(QUEUE, id, {}, options),
      async handBack() {
        await session.query(`${HAND_BACK} where id = $1`, [id]);
      },
    };
  }

  return {
    async add(transaction, { job, key, runAt }) {
      await boss.send(QUEUE, job, {
        db: through(transaction),
        singletonKey: key,
        retryLimit: JOB_RETRIES,
        retryDelay: JOB_RETRY_RANGE.firstMs / 1000,
        retryBackoff: true,
        ...(runAt !== undefined && { startAfter: new Date(runAt) }),
      });
    },

    recover,

    async claim(batchSize) {
      if (performance.now() - recoveredAtMs >= RECOVER_EVERY_MS) await recover();
      const { session } = link;
      return session.transaction(async (query) => {
        const options = { batchSize, includeMetadata: true, db: over(query) } as const;
        const jobs = await boss.fetch<Job>(QUEUE, options);
        if (jobs.length > 0) await query(MARK_AS_OURS, [session.id, jobs.map(({ id }) => id)]);
        return jobs.map((job) => claimed(session, job));
      });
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
