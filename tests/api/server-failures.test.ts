import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findPostgres, throwawayPostgres } from '../../scripts/postgres.js';
import { lockKey } from '../../src/server/db/postgres/session.ts';
import { START_UP } from '../../src/server/peers/peers.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { sell, shown } from '../support/api-test.ts';
import { OWNER, packhouse, serveByCli } from '../support/cli.ts';
import { listenTo } from '../support/event-stream.ts';
import { eventually } from '../support/eventually.ts';
import { holdNext } from '../support/held-call.ts';
import { nodeDevice } from '../support/node-device.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

// Each server here is a process of the built command, on a PostgreSQL that this file may stop.

async function serve(place) {
  const server = await serveByCli(place, ['--allow-private-stores']);
  onTestFinished(() => server.stop('SIGKILL'));
  return { ...server, seller: new Seller(server.url) };
}

async function createAccount(visitor) {
  await visitor.get('/api/csrf-refresh');
  await visitor.post('/api/setup', { ...OWNER, name: 'Robin Goods', email: 'robin@example.com' });
  await visitor.logIn(OWNER);
}

/** Has servers that start wait, fully loaded, until they are released. */
async function holdStarts(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`select pg_advisory_lock(${lockKey('$1')})`, [START_UP]);
  const others = `select distinct pid from pg_locks where locktype = 'advisory' and pid != pg_backend_pid()`;
  return {
    servers: async () => (await client.query(others)).rows.length,
    release: () => client.end(),
  };
}

async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** Only a shop with high ids has its searches run in a thread, which has connections of its own. */
const makeShopLookLarge = (url) => query(url, 'alter table products alter id restart 100000');

const errorsOf = ({ output }) =>
  output.stderr.split('\n').filter((line) => line !== '' && !/^\{"level":[1-4]0/.test(line));

// Most of its time goes into starting four processes, which a busy machine makes several times slower.
const LIMIT = { timeout: 300_000 };

describe.runIf(POSTGRES_URL && findPostgres())('two processes on one PostgreSQL', LIMIT, () => {
  test('carry on when one is killed mid-job, and when PostgreSQL stops or crashes', async () => {
    const postgres = await throwawayPostgres();
    onTestFinished(postgres.remove);
    const folder = await emptyPlace();
    onTestFinished(folder.remove);
    const place = { dataDir: folder.dataDir, databaseUrl: postgres.url };

    const doomed = await serve(place);
    // The others load now, so that the calls held below are over long before they would time out.
    const starts = await holdStarts(postgres.url);
    const starting = Promise.all([serve(place), serve(place)]);
    await createAccount(doomed.seller);
    await makeShopLookLarge(postgres.url);
    const mug = await doomed.seller.addProduct('MUG', 100);
    const store = await Storefront.start({ name: 'Test store', clock: () => new Date() });
    onTestFinished(() => store.stop());
    store.shop.list({ id: 'MUG', sku: 'MUG', title: 'Mug', price: '10.00', quantity: 100 });
    const channel = await doomed.seller.connect(store);
    const adjust = (delta) => ['stock.adjust', { productId: mug.id, delta }];
    const startImport = async ({ seller }) =>
      (await seller.post(`/api/remote-listings/init-job/${channel.id}`)).task;

    // The first server is inside two jobs when the others join it, and dies there.
    await eventually(async () => (await starts.servers()) === 3);
    const push = holdNext(store, 'POST /listings/batch');
    const listing = holdNext(store, 'GET /listings');
    await doomed.seller.command(...adjust(-1));
    const task = await startImport(doomed);
    await Promise.all([push.arrived, listing.arrived]);
    await starts.release();
    const [a, b] = await starting;
    a.seller = doomed.seller.at(a.url);
    await b.seller.logIn(OWNER);
    await a.seller.command(...adjust(-1));
    expect([push.calls.length, listing.calls.length]).toEqual([1, 1]);

    await doomed.stop('SIGKILL');
    expect(await a.seller.finished(task)).toMatchObject({ status: 'done' });
    await expect.poll(() => shown(store, mug).quantity).toBe(98);
    expect([push.calls.length, listing.calls.length]).toEqual([2, 2]);

    // One server comes to know of the calls that the other has had.
    const callsLeft = async ({ seller }) =>
      Number((await seller.send('GET', '/api/health')).headers.get('x-ratelimit-remaining'));
    await query(
      postgres.url,
      `update rate_buckets set calls = 20000, until_ms = 9e12 where key like 'calls/%'`,
    );
    await Promise.all(Array.from({ length: 200 }, () => callsLeft(a)));
    await expect.poll(() => callsLeft(b), { interval: 500 }).toBeLessThan(9800);

    const device = nodeDevice(b.seller);
    let expected = 98;
    for (const mode of ['fast', 'immediate']) {
      await a.seller.orders('q=mug');
      const interrupted = holdNext(store, 'GET /listings');
      const unfinished = await startImport(a);
      await interrupted.arrived;
      await postgres.stop(mode);

      for (const { seller } of [a, b]) {
        for (const path of ['/api/health', '/api/products', '/api/orders?q=mug'])
          expect(await seller.send('GET', path)).toMatchObject({
            status: 503,
            body: { code: 'database_unavailable' },
          });
      }
      await device.queue(...adjust(-1));
      expect((await device.drain()).outcome.kind).toBe('unreachable');
      sell(store, mug);
      expected -= 2;

      await postgres.start();
      expect(await a.seller.finished(unfinished)).toMatchObject({ status: 'done' });
      expect((await device.drain()).outcome.kind).toBe('synced');
      await a.seller.post('/api/orders');
      await expect.poll(() => shown(store, mug).quantity).toBe(expected);
      await a.seller.orders('q=mug');
    }

    // Only a schedule's tick can queue this poll. It is looked for below.
    await query(postgres.url, `update channels set next_poll_at = '2000' where id = ${channel.id}`);

    // A stream that was opened before both had rejoined is ended, so that its client catches up.
    const rejoins = ({ output }) => output.stderr.match(/the database is back|lost the database/g);
    await eventually(() => [a, b].every((each) => rejoins(each).at(-1) === 'the database is back'));
    const stream = await listenTo(b.seller);
    const { id } = await a.seller.addOrder(mug);
    await expect.poll(() => stream.events).toContainEqual({ type: 'order-new', id });

    await b.seller.at(a.url).get('/api/logout');
    expect(await a.seller.quantity(mug)).toBe(expected - 1);
    expect((await packhouse(place, ['verify'])).status).toBe(0);
    await expect.poll(() => stream.state).toBe('ended');
    const overdue = `select id from channels where next_poll_at = '2000'`;
    await expect.poll(() => query(postgres.url, overdue), { interval: 200 }).toEqual([]);

    expect(await a.stop()).toBe(0);
    await postgres.stop('fast');
    expect(await b.stop()).toBe(0);
    expect([doomed, a, b].flatMap(errorsOf)).toEqual([]);
  });
});
