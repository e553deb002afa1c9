import { CompiledQuery, sql } from 'kysely';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { messageOf } from '../../domain/refusal.ts';
import {
  JOB_RETRIES,
  JOB_RETRY_RANGE,
  slotOf,
  type ClaimedJob,
  type ClaimedTick,
  type Job,
  type JobQueue,
  type Schedule,
} from '../jobs/queue.ts';
import { sha256 } from '../secrets.ts';
import type { Db } from './database.ts';
import { JOBS_QUEUE } from './job-transfer.ts';
import type { Link } from './postgres/link.ts';
import { lockKey, type Query, type Session } from './postgres/session.ts';

const TICKS_QUEUE = 'packhouse-ticks';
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

/** A finished tick stays to keep its slot taken, also from a server whose clock is a little behind. */
const FORGET_EARLIER_TICKS = `
  delete from pgboss.job
  where name = '${TICKS_QUEUE}' and singleton_key = $1 and completed_on < now() - interval '1 minute'`;

/** The same on every server, so pg-boss keeps the first offer and drops the others. */
function tickId(schedule: Schedule): string {
  return sha256(`${schedule.name}/${slotOf(schedule)}`).slice(0, 32);
}

async function handBack(session: Session, id: string): Promise<void> {
  await session.query(`${HAND_BACK} where id = $1`, [id]);
}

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
  for (const name of [JOBS_QUEUE, TICKS_QUEUE])
    await boss.createQueue(name, { name, policy: 'short' });
  let recoveredAtMs = 0;
  const offered = new Map<string, string>();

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
      complete: () => boss.deleteJob(JOBS_QUEUE, id, options),
      fail: () => boss.fail(JOBS_QUEUE, id, {}, options),
      handBack: () => handBack(session, id),
    };
  }

  function claimedTick(session: Session, { id, data }: PgBoss.Job<Schedule>): ClaimedTick {
    return {
      schedule: data.name,
      complete: () =>
        session.transaction(async (query) => {
          await boss.complete(TICKS_QUEUE, id, {}, { db: over(query) });
          await query(FORGET_EARLIER_TICKS, [data.name]);
        }),
      handBack: () => handBack(session, id),
    };
  }

  function take<Data>(
    session: Session,
    queue: string,
    batchSize: number,
  ): Promise<PgBoss.JobWithMetadata<Data>[]> {
    return session.transaction(async (query) => {
      const options = { batchSize, includeMetadata: true, db: over(query) } as const;
      const jobs = await boss.fetch<Data>(queue, options);
      if (jobs.length > 0) await query(MARK_AS_OURS, [session.id, jobs.map(({ id }) => id)]);
      return jobs;
    });
  }

  return {
    async add(transaction, { job, key, runAt }) {
      await boss.send(JOBS_QUEUE, job, {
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
      return (await take<Job>(session, JOBS_QUEUE, batchSize)).map((job) => claimed(session, job));
    },

    async claimTicks(schedules) {
      const { session } = link;
      for (const schedule of schedules) {
        const { name, everyMs } = schedule;
        const id = tickId(schedule);
        if (offered.get(name) === id) continue;
        await boss.send(
          TICKS_QUEUE,
          { name, everyMs },
          { id, singletonKey: name, db: over(session.query) },
        );
        offered.set(name, id);
      }
      const ticks = await take<Schedule>(session, TICKS_QUEUE, schedules.length);
      return ticks.map((tick) => claimedTick(session, tick));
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
        .where(sql`name`, '=', JOBS_QUEUE)
        .executeTakeFirstOrThrow();
    },

    close: () => boss.stop({ graceful: false, wait: true }),
  };
}
