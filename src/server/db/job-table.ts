import { sql, type Compilable } from 'kysely';
import { backoffMs } from '../../domain/backoff.ts';
import { addMs, type Clock } from '../../domain/time.ts';
import { JOB_RETRIES, JOB_RETRY_RANGE, slotOf, type Job, type JobQueue } from '../jobs/queue.ts';
import { fromJson } from './columns.ts';
import type { Db } from './database.ts';
import { ifRoom } from './disk-full.ts';

/** The queue on SQLite, where one server owns the file and a table is all it takes. */
export function tableQueue(db: Db, clock: Clock): JobQueue {
  const now = (): string => clock().toISOString();

  /** Without waiting for the disk: if a power cut loses this, a job only runs again. */
  function run(statement: Compilable): Promise<unknown> {
    return db.connection().execute(async (connection) => {
      await sql`pragma synchronous = NORMAL`.execute(connection);
      try {
        return await connection.executeQuery(statement.compile());
      } finally {
        await sql`pragma synchronous = FULL`.execute(connection);
      }
    });
  }

  /** What a full disk kept from being written. Without it, its jobs would count as running for ever. */
  const owed = new Set<Compilable>();
  async function record(statement: Compilable): Promise<void> {
    if (!(await ifRoom(run(statement)))) owed.add(statement);
  }

  const lastSlots = new Map<string, number>();

  return {
    async add(transaction, { job, key, runAt }) {
      await transaction
        .insertInto('jobs')
        .values({ key, job: JSON.stringify(job), state: 'waiting', run_at: runAt ?? now() })
        .onConflict((conflict) =>
          conflict
            .column('key')
            .where('state', '=', sql.lit('waiting' as const))
            .doNothing(),
        )
        .execute();
    },

    recover: () =>
      record(db.updateTable('jobs').set({ state: 'retrying' }).where('state', '=', 'running')),

    async claim(limit) {
      for (const statement of owed) {
        await run(statement);
        owed.delete(statement);
      }
      const due = await db
        .selectFrom('jobs')
        .selectAll()
        .where('state', '!=', 'running')
        .where('run_at', '<=', now())
        .orderBy('id')
        .limit(limit)
        .execute();
      if (due.length === 0) return [];

      const ids = due.map((row) => row.id);
      await run(db.updateTable('jobs').set({ state: 'running' }).where('id', 'in', ids));

      return due.map(({ id, job, attempts }) => {
        const remove = (): Promise<void> => record(db.deleteFrom('jobs').where('id', '=', id));
        const retry = (): Promise<void> => {
          const run_at = addMs(now(), backoffMs(attempts + 1, JOB_RETRY_RANGE, Math.random()));
          const changes = { state: 'retrying' as const, attempts: attempts + 1, run_at };
          return record(db.updateTable('jobs').set(changes).where('id', '=', id));
        };
        const handBack = (): Promise<void> =>
          record(db.updateTable('jobs').set({ state: 'retrying' }).where('id', '=', id));
        const isLastTry = attempts >= JOB_RETRIES;
        return {
          job: fromJson<Job>(job),
          isLastTry,
          lost: new AbortController().signal,
          complete: remove,
          fail: isLastTry ? remove : retry,
          handBack,
        };
      });
    },

    claimTicks(schedules) {
      const due = schedules.filter((each) => lastSlots.get(each.name) !== slotOf(each));
      for (const each of due) lastSlots.set(each.name, slotOf(each));
      const end = (): Promise<void> => Promise.resolve();
      return Promise.resolve(
        due.map(({ name }) => ({ schedule: name, complete: end, handBack: end })),
      );
    },

    async depth() {
      const at = now();
      const isDue = sql`state != 'running' and run_at <= ${at}`;
      const { oldest, ...counts } = await db
        .selectFrom('jobs')
        .select([
          sql<number>`count(*) filter (where ${isDue})`.as('waiting'),
          sql<number>`count(*) filter (where state = 'running')`.as('running'),
          sql<string | null>`min(run_at) filter (where ${isDue})`.as('oldest'),
        ])
        .executeTakeFirstOrThrow();
      return { ...counts, oldestDueMs: Date.parse(at) - Date.parse(oldest ?? at) };
    },

    close: () => Promise.resolve(),
  };
}
