import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect } from 'vitest';
import { storedTokens, withTokenFrom } from '../../src/server/connectors/tokens.ts';
import { systemActor, write } from '../../src/server/context.ts';
import { openDatabase } from '../../src/server/db/database.ts';
import { migrate } from '../../src/server/db/migrate.ts';
import { KEY_CHECK } from '../../src/server/db/postgres/peers.ts';
import { insertAccount } from '../../src/server/features/accounts/commands.ts';
import { pruneRateBuckets } from '../../src/server/http/shared-rate-limits.ts';
import { startChores } from '../../src/server/jobs/schedule.ts';
import { openServices } from '../../src/server/services.ts';
import { startServer } from '../../src/server/start.ts';
import { StampsSimulator } from '../../src/simulators/postage/stamps.ts';
import { shown } from '../support/api-test.ts';
import { Client } from '../support/client.ts';
import { listenTo } from '../support/event-stream.ts';
import { eventually, gate } from '../support/eventually.ts';
import { holdNext } from '../support/held-call.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';
import { afterNext, buysLabel, postageTest } from '../support/postage.ts';
import { PASSWORD } from '../support/server.ts';

/** Starts servers in this process, and checks afterwards that none logged an error. */
async function lendServers(place, use) {
  const [started, errors] = [[], []];
  await use(async (options = {}) => {
    const server = await startServer({
      ...place,
      host: '127.0.0.1',
      port: 0,
      logLevel: 'error',
      logTo: { write: (line) => errors.push(line) },
      resolver: (name) => Promise.reject(new Error(`${name} is not simulated.`)),
      timing: { tickMs: 100, pollEveryMs: 1e12 },
      operator: { allowPrivateStores: true },
      ...options,
    });
    started.push(server);
    return server;
  });
  await Promise.all(started.map((server) => server.stop()));
  expect(errors).toEqual([]);
}

const test = postageTest(StampsSimulator).extend({
  /** Starts another server on the database of `server`, with its simulators. */
  startPeer: ({ server }, use) => lendServers({ ...server.place, standIns: server.simulated }, use),
  peer: async ({ startPeer }, use) => use(await startPeer()),

  async place({}, use) {
    const place = await emptyPlace();
    await use(place);
    await place.remove();
  },

  /** Starts another server on `place`. */
  start: ({ place }, use) => lendServers(place, use),
});

async function visitor({ url }) {
  const client = new Client(url);
  await client.get('/api/csrf-refresh');
  return client;
}

/** Has PostgreSQL end the session of the server that has had its own the longest. */
function cutOffOldest({ db }) {
  return sql`
    select pg_terminate_backend(pid) from (
      select pid from pg_stat_activity
      where datname = current_database() and application_name like 'packhouse server %'
      order by backend_start limit 1
    ) as oldest`.execute(db);
}

const takeOne = (seller, { id }) => seller.command('stock.adjust', { productId: id, delta: -1 });

describe.runIf(POSTGRES_URL)('two servers', () => {
  test("hear each other's events once each, more of them than one notification holds", async ({
    server,
    peer,
    seller,
  }) => {
    const streams = [await listenTo(seller), await listenTo(seller.at(peer.url))];
    const stranger = await listenTo((await server.seller()).at(peer.url));
    const ids = Array.from({ length: 1000 }, (_, n) => n + 1);
    await write(server.services, systemActor(seller.ids.accountId), async (ctx) => {
      for (const id of ids) ctx.emit({ type: 'order-new', id });
    });
    peer.services.events.publish(seller.ids.accountId, { type: 'order-new', id: 0 });

    const announced = ({ events }) =>
      events.flatMap(({ type, id }) => (type === 'order-new' ? id : [])).sort((a, b) => a - b);
    for (const stream of streams) await expect.poll(() => announced(stream)).toEqual([0, ...ids]);
    expect(announced(stranger)).toEqual([]);
  });

  test('end their streams after one was cut off, so that clients catch up, and then go on', async ({
    server,
    peer,
    seller,
  }) => {
    const before = [await listenTo(seller), await listenTo(seller.at(peer.url))];
    await cutOffOldest(server);
    await expect.poll(() => before.map(({ state }) => state)).toEqual(['ended', 'ended']);

    const after = await listenTo(seller);
    const { id } = await seller.at(peer.url).addOrder(await seller.addProduct('MUG', 5));
    await expect.poll(() => after.events).toContainEqual({ type: 'order-new', id });
  });

  test('never push to one channel at once, so that the newer quantity wins', async ({
    server,
    peer,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10_000);
    const store = await server.storefront([mug]);
    await seller.connect(store);
    const push = holdNext(store, 'POST /listings/batch');
    await takeOne(seller, mug);
    await push.arrived;

    // Either server may claim a change's job, so changes go on until both hold one.
    const owners = sql`
      select distinct output from pgboss.job
      where state = 'active' and data->>'name' = 'channel.push'`;
    await eventually(async () => {
      for (const { url } of [server, peer]) await takeOne(seller.at(url), mug);
      return (await owners.execute(server.db)).rows.length === 2;
    });
    const newest = await seller.quantity(mug);
    expect(push.calls).toHaveLength(1);

    push.release();
    await expect.poll(() => shown(store, mug).quantity).toBe(newest);
    expect(push.calls.map(({ updates }) => updates[0].quantity)).toEqual([9999, newest]);
  });

  test('stop the jobs of one that is cut off, which then run again', async ({ ownServer }) => {
    const server = await ownServer({ timing: { channelTimeoutMs: 3_600_000 } });
    const seller = await server.seller();
    const mug = await seller.addProduct('MUG', 10);
    const store = await server.storefront([mug]);
    await seller.connect(store);
    const push = holdNext(store, 'POST /listings/batch');
    await takeOne(seller, mug);
    await push.arrived;

    // The held call is never answered, so its lane comes free only if its job is stopped.
    await cutOffOldest(server);
    await expect.poll(() => shown(store, mug).quantity).toBe(9);
    expect(await server.faults()).toEqual([]);
  });

  test('buy each label once when a batch passes from one to the other in mid-purchase', async ({
    server,
    startPeer,
    seller,
    desk,
    provider,
  }) => {
    const orders = [await desk.order(), await desk.order()];
    const rateIds = await Promise.all(orders.map((order) => desk.rateId(order)));
    const [charged, answer] = [gate(), gate()];
    afterNext(provider, buysLabel, () => (charged.open(), answer.opened));
    const { task } = await seller.post('/api/shipping/batches', { rateIds, total: '35.20' });
    await charged.opened;

    // While this lock is held the first server cannot rejoin, and take the batch back.
    const { problems } = await (
      await startPeer()
    ).services.peers.exclusively(KEY_CHECK, async () => {
      await cutOffOldest(server);
      return seller.finished(task);
    });
    expect(problems).toEqual([
      { row: orders[0].id, message: expect.stringContaining('will not pay twice') },
    ]);
    answer.open();
    await expect.poll(() => desk.statement()).toEqual(Array(2).fill('label 17.60 done'));
    await server.restart();
    expect([desk.office.labels.length, (await seller.finished(task)).done]).toEqual([2, 2]);
  });

  test('count sign-in attempts and limited calls together', async ({ server, peer, seller }) => {
    const clients = [await visitor(server), await visitor(peer)];
    const guess = { username: seller.credentials.username, password: 'a wrong guess' };
    for (let n = 0; n < 10; n++)
      expect((await clients[n % 2].send('POST', '/api/login', guess)).status).toBe(401);
    for (const client of clients)
      expect((await client.send('POST', '/api/login', seller.credentials)).status).toBe(429);

    // The window is held open, and nearly used up.
    const farOff = Date.now() + 3_600_000;
    await server.db.updateTable('rate_buckets').set({ calls: 118, until_ms: farOff }).execute();
    const codes = [];
    for (const client of [...clients, ...clients])
      codes.push((await client.send('POST', '/api/login', guess)).body.code);
    expect(codes).toEqual(['throttled', 'throttled', 'rate_limited', 'rate_limited']);

    await server.db.updateTable('rate_buckets').set({ until_ms: 1 }).execute();
    const { headers } = await clients[0].send('POST', '/api/login', guess);
    expect(headers.get('x-ratelimit-remaining')).toBe('119');
    await pruneRateBuckets({ ...server.services, clock: () => new Date(farOff) });
    const left = server.db.selectFrom('rate_buckets').selectAll().where('key', 'like', 'limit/%');
    expect(await left.execute()).toEqual([]);
  });

  test('refuse an address whose calls to both pass the general limit', async ({ start }) => {
    const servers = [await start(), await start()];
    const { db } = servers[0].services.database;
    const clients = [await visitor(servers[0]), await visitor(servers[1])];
    const counted = () => db.selectFrom('rate_buckets').select('calls').execute();
    await expect.poll(counted).toEqual([{ calls: 2 }]);

    await db.updateTable('rate_buckets').set({ calls: 29_999, until_ms: 9e12 }).execute();
    const codes = () =>
      Promise.all(clients.map(async (each) => (await each.send('GET', '/api/setup')).body.code));
    await expect.poll(codes).toEqual(['rate_limited', 'rate_limited']);
  });

  test("share a channel's rate, and renew its token once", async ({ server, peer, seller }) => {
    const both = [server.services, peer.services];
    const nowMs = Date.now() + 3_600_000;
    const turns = await Promise.all(
      [...both, ...both].map(({ pacer }) => pacer.book('shop', { perSecond: 2, burst: 2 }, nowMs)),
    );
    expect(turns.map((atMs) => atMs - nowMs).sort((a, b) => a - b)).toEqual([0, 0, 500, 1000]);

    const channel = await seller.connect(await server.storefront());
    let renewals = 0;
    async function renew() {
      renewals += 1;
      await seller.at(peer.url).get('/api/auth');
      return { accessToken: `token ${renewals}`, expiresAt: '2999-01-01T00:00:00.000Z' };
    }
    const tokens = [...both, ...both].map((services) =>
      withTokenFrom(storedTokens(services, 'channels', channel.id), services)(renew, (t) => t),
    );
    expect(await Promise.all(tokens)).toEqual(Array(4).fill('token 1'));
  });
});

describe.runIf(POSTGRES_URL)('starting several servers', () => {
  const backupsIn = (dataDir) =>
    existsSync(join(dataDir, 'backups')) ? readdirSync(join(dataDir, 'backups')) : [];
  const ownFolder = (place, name) => ({ dataDir: join(place.dataDir, name), secretKey: 'shared' });
  const account = (username) => ({
    name: 'Robin Goods',
    username,
    email: `${username}@example.com`,
    password: PASSWORD,
  });

  test('at once upgrades the database once, and makes one first account with any set-up code', async ({
    place,
    start,
  }) => {
    const earlier = openDatabase({ kind: 'postgres', url: place.databaseUrl });
    await migrate(earlier, '0009-imports');
    await earlier.close();
    const folders = ['a', 'b'].map((name) => ownFolder(place, name));
    const servers = await Promise.all(folders.map(start));
    expect(folders.flatMap(({ dataDir }) => backupsIn(dataDir))).toEqual([
      expect.stringMatching(/^before-upgrade-/),
    ]);

    const answers = await Promise.all(
      servers.map(async (server, n) => {
        const body = { ...account(`owner${n}`), code: servers[1 - n].setupCode };
        const viaProxy = { 'x-forwarded-for': '203.0.113.9' };
        return (await (await visitor(server)).send('POST', '/api/setup', body, viaProxy)).status;
      }),
    );
    expect(answers.sort()).toEqual([200, 403]);
  });

  test('runs each tick once, never beside an earlier one, and forgets old ticks', async ({
    place,
  }) => {
    const both = [];
    for (let n = 0; n < 2; n++)
      both.push(await openServices({ ...place, logLevel: 'error', timing: { tickMs: 20 } }));
    const { db } = both[0].database;
    const runs = { rare: 0, slow: 0 };
    const hold = gate();
    const schedules = [
      { name: 'rare', everyMs: 1e12, chores: [async () => void (runs.rare += 1)] },
      { name: 'slow', everyMs: 20, chores: [() => ((runs.slow += 1), hold.opened)] },
    ];
    const stops = both.map((services) => startChores(services, schedules));
    const ticks = async (state) =>
      (
        await sql`select id from pgboss.job where singleton_key = 'slow' and state = ${state}`.execute(
          db,
        )
      ).rows.map(({ id }) => id);

    // Both servers hold a tick, and have passed over later ones.
    await eventually(
      async () => (await ticks('active')).length >= 2 && (await ticks('completed')).length > 5,
    );
    expect(runs.slow).toBe(1);
    expect(await both[0].jobs.depth()).toMatchObject({ waiting: 0, running: 0 });
    hold.open();
    await expect.poll(() => runs.slow).toBeGreaterThan(2);

    const old = await ticks('completed');
    await sql`update pgboss.job set completed_on = now() - interval '1 hour' where id = any(${old})`.execute(
      db,
    );
    await expect
      .poll(async () => (await ticks('completed')).filter((id) => old.includes(id)))
      .toEqual([]);
    for (const stop of stops) await stop();
    for (const services of both) await services.close();
    expect(runs.rare).toBe(1);
  });

  test('hands the tick of one that is cut off to another', async ({ place }) => {
    const open = () => openServices({ ...place, logLevel: 'error' });
    const [first, second] = [await open(), await open()];
    const schedules = [{ name: 'rare', everyMs: 1e12 }];
    expect(await first.jobs.claimTicks(schedules)).toMatchObject([{ schedule: 'rare' }]);
    await second.jobs.recover();
    expect(await second.jobs.claimTicks(schedules)).toEqual([]);

    await first.close();
    await expect
      .poll(() => second.jobs.recover().then(() => second.jobs.claimTicks(schedules)))
      .toMatchObject([{ schedule: 'rare' }]);
    await second.close();
  });

  test('is refused with another key, beside a demo, and where it would upgrade under the others', async ({
    start,
  }) => {
    const first = await start();
    const { db } = first.services.database;
    await expect(start({ secretKey: 'another' })).rejects.toThrow('has a different secret key');

    const owner = { username: 'demo', email: 'demo@example.com', passwordHash: null };
    await insertAccount(db, new Date().toISOString(), { name: 'Demo', demo: true, owner });
    await expect(start()).rejects.toThrow('is showing the demo shop');
    expect(await db.deleteFrom('accounts').returning('name').execute()).toEqual([{ name: 'Demo' }]);

    const guest = await visitor(await start());
    expect(await guest.get('/api/setup')).toMatchObject({ open: true, demo: false });
    expect((await guest.send('POST', '/api/demo', {})).body.message).toContain('by itself');

    await sql`delete from kysely_migration where name = (select max(name) from kysely_migration)`.execute(
      db,
    );
    await expect(start()).rejects.toThrow('Stop the other servers');
  });
});
