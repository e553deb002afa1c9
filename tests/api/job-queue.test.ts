import { sql } from 'kysely';
import { expect, test as base } from 'vitest';
import { JOB_RETRIES } from '../../src/server/jobs/queue.ts';
import { openServices } from '../../src/server/services.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';

/** A queue with no runner, so that each test does the claiming. */
const test = base.extend({
  async services({}, use) {
    const place = await emptyPlace();
    const services = await openServices({ ...place, logLevel: 'error' });
    await use(services);
    await services.close();
    await place.remove();
  },
});

function addPush({ jobs, database }, channelId, dueInMs = -1000) {
  return jobs.add(database.db, {
    job: { name: 'channel.push', channelId, accountId: 1 },
    key: `channel.push:${channelId}`,
    runAt: new Date(Date.now() + dueInMs).toISOString(),
  });
}

test('the depth counts what is due and what runs, and not what is put off', async ({
  services,
}) => {
  const { jobs } = services;
  expect(await jobs.depth()).toEqual({ waiting: 0, running: 0, oldestDueMs: 0 });

  await addPush(services, 1);
  await jobs.claim(1);
  await addPush(services, 2, -3_600_000);
  await addPush(services, 3);
  await addPush(services, 4, 3_600_000);

  const depth = await jobs.depth();
  expect(depth).toMatchObject({ waiting: 2, running: 1 });
  expect(Math.round(depth.oldestDueMs / 3_600_000)).toBe(1);
});

test.skipIf(POSTGRES_URL)(
  "after the queue's own writes, commits wait for the disk again",
  async ({ services }) => {
    for (const channelId of [1, 2]) {
      await addPush(services, channelId);
      const [job] = await services.jobs.claim(1);
      await job.complete();
      const { rows } = await sql`select * from pragma_synchronous`.execute(services.database.db);
      expect(rows).toEqual([{ synchronous: 2 }]);
    }
  },
);

test('a job that is handed back is due again at once, and no nearer its last try', async ({
  services,
}) => {
  await addPush(services, 1);
  for (let turn = 0; turn <= JOB_RETRIES; turn++) {
    const claimed = await services.jobs.claim(5);
    expect(claimed).toMatchObject([{ job: { channelId: 1 }, isLastTry: false }]);
    await claimed[0].handBack();
  }
});
