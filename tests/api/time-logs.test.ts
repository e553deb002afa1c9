import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { MINUTE_MS } from '../../src/domain/time.ts';
import { pushLogger } from '../../src/offline/time-logger/sync.ts';
import { test } from '../support/api-test.ts';
import { bearer, pair, phoneOf } from '../support/phone.ts';

const LOGS = '/api-token/time-logs';
const MORNING = {
  project: 'Shop',
  task: 'Photos',
  start: '2026-03-02T14:00:00.000Z',
  end: '2026-03-02T15:30:00.000Z',
};

describe('time logs', () => {
  test('are created, changed, listed and deleted', async ({ server, seller }) => {
    const { api } = await pair(server, seller);
    const { timeLog } = await api.post(LOGS, { project: ' Shop ', start: MORNING.start });
    expect(timeLog).toMatchObject({ project: 'Shop', task: '', end: null, billed: false });

    await api.put(`${LOGS}/${timeLog.id}`, { task: 'Photos', end: MORNING.end });
    expect((await api.get(LOGS)).data).toMatchObject([MORNING]);

    await api.ok('DELETE', `${LOGS}/${timeLog.id}`);
    expect((await api.get(LOGS)).data).toEqual([]);
    expect((await api.send('PUT', `${LOGS}/${timeLog.id}`, {})).status).toBe(404);
  });

  test('cannot end before they start', async ({ server, seller }) => {
    const { api } = await pair(server, seller);
    const { timeLog } = await api.post(LOGS, MORNING);
    const late = { start: '2026-03-02T16:00:00Z' };
    for (const answer of [
      await api.send('POST', LOGS, { ...MORNING, ...late }),
      await api.send('PUT', `${LOGS}/${timeLog.id}`, late),
    ]) {
      expect(answer.status).toBe(422);
      expect(answer.body.errors).toEqual({ end: ['The end cannot be before the start.'] });
    }
    expect((await api.get(LOGS)).data).toEqual([timeLog]);
  });

  test('are billed all or none, and are then locked', async ({ server, seller }) => {
    const { api } = await pair(server, seller);
    const { id } = (await api.post(LOGS, MORNING)).timeLog;
    const running = (await api.post(LOGS, { ...MORNING, end: null })).timeLog;
    const billed = async () => (await api.get(LOGS)).data.map((log) => log.billed);

    const both = await api.send('POST', `${LOGS}/mark-as-billed`, { ids: `${id},${running.id}` });
    expect(both.body.message).toContain('still running');
    expect(await billed()).toEqual([false, false]);

    await api.post(`${LOGS}/mark-as-billed`, { ids: `${id}` });
    expect(await billed()).toEqual([true, false]);
    expect((await api.send('PUT', `${LOGS}/${id}`, { task: 'More' })).body.code).toBe('billed');
    expect((await api.send('DELETE', `${LOGS}/${id}`)).body.code).toBe('billed');
  });

  test("are summed by period, project and task in the account's days", async ({
    server,
    seller,
  }) => {
    const { api } = await pair(server, seller);
    const log = async (fields) => (await api.post(LOGS, { ...MORNING, ...fields })).timeLog.id;
    const monday = await log({});
    const tuesday = await log({ start: '2026-03-03T14:00:00Z', end: '2026-03-03T14:20:00Z' });
    const sundayNight = await log({ start: '2026-03-02T04:00:00Z', end: '2026-03-02T06:00:00Z' });
    await log({ end: null });
    await api.post(`${LOGS}/mark-as-billed`, { ids: monday });

    const shop = { project: 'Shop', task: 'Photos' };
    expect((await api.get(`${LOGS}/summary?period=week`)).groupings).toEqual([
      {
        ...shop,
        period: '2026-03-02',
        seconds: 6600,
        unbilled_seconds: 1200,
        ids: [monday, tuesday],
      },
      { ...shop, period: '2026-02-23', seconds: 7200, unbilled_seconds: 7200, ids: [sundayNight] },
    ]);
    expect((await api.get(`${LOGS}/summary?start=2026-03-02&end=2026-03-02`)).groupings).toEqual([
      { ...shop, period: null, seconds: 5400, unbilled_seconds: 0, ids: [monday] },
    ]);
  });

  test("are each person's own", async ({ server, seller }) => {
    const { timeLog } = await (await pair(server, seller)).api.post(LOGS, MORNING);
    const { api } = await pair(server, await server.colleague(seller, []));
    expect((await api.get(LOGS)).data).toEqual([]);
    expect((await api.send('DELETE', `${LOGS}/${timeLog.id}`)).status).toBe(404);
  });
});

describe('pairing', () => {
  test('refuses a token that reaches more', async ({ server, seller }) => {
    const { tokenStr } = await seller.post('/api/access-tokens', { name: 'Script' });
    const answer = await bearer(server, tokenStr).send('POST', '/api-token/pairing');
    expect(answer.status).toBe(403);
    expect(answer.body.message).toContain('reaches more than the time logger');
  });

  test('the token reaches only /api-token, and the push key only the push', async ({
    server,
    seller,
  }) => {
    const { api, pushKey } = await pair(server, seller);
    const { paths } = await seller.get('/api/openapi.json');
    const guarded = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods)
        .filter(([, operation]) => operation['x-access'] !== 'public')
        .map(([method]) => ({ method: method.toUpperCase(), path: path.replace(/{\w+}/g, '1') })),
    );
    async function reachedBy(client) {
      const reached = new Set();
      for (const { method, path } of guarded)
        if ((await client.send(method, path)).status !== 403) reached.add(path);
      return [...reached];
    }

    expect((await reachedBy(api)).filter((path) => !path.startsWith('/api-token/'))).toEqual([]);
    expect(await reachedBy(bearer(server, pushKey))).toEqual(['/api-token/sync/push']);
  });

  test("its push takes none of the main app's commands", async ({ server, seller }) => {
    const product = await seller.addProduct('MUG', 10);
    const phone = phoneOf(server, await pair(server, seller));
    await phone.queue('stock.adjust', { productId: product.id, delta: -1 });
    await phone.drain();
    expect(await phone.db.rejections.toArray()).toMatchObject([{ code: 'unknown_command' }]);
    expect(await seller.ledger(product)).toHaveLength(1);
  });
});

describe('a phone', () => {
  test('whose answers are lost has each change applied once', async ({ server, seller }) => {
    const pairing = await pair(server, seller);
    const phone = phoneOf(server, pairing);
    const [kept, dropped] = [randomUUID(), randomUUID()];
    await phone.queue('timeLog.create', { ...MORNING, end: null, client_id: kept });
    await phone.queue('timeLog.update', { client_id: kept, changes: { end: MORNING.end } });
    await phone.queue('timeLog.create', { ...MORNING, client_id: dropped });
    await phone.queue('timeLog.delete', { client_id: dropped });
    await phone.queue('timeLog.markBilled', { client_id: kept });

    phone.network = (send) => send().then(() => Promise.reject(new Error('Lost')));
    expect(await phone.drain()).toEqual({ outcome: { kind: 'unreachable' }, waiting: true });
    phone.network = (send) => send();
    expect((await phone.drain()).waiting).toBe(false);

    const { data } = await pairing.api.get(LOGS);
    expect(data).toMatchObject([{ ...MORNING, billed: true }]);
    expect(await phone.logs()).toEqual(data);
    expect(await phone.db.rejections.count()).toBe(0);
  });

  test('loses a field to a later edit, hears of deletions, and cannot edit what was billed', async ({
    server,
    seller,
  }) => {
    const pairing = await pair(server, seller);
    const { api } = pairing;
    const logs = [];
    for (const task of ['edited', 'billed', 'deleted'])
      logs.push((await api.post(LOGS, { ...MORNING, task })).timeLog);
    const [edited, billed, deleted] = logs;
    const phone = phoneOf(server, pairing);
    await phone.drain();

    for (const { client_id } of [edited, billed])
      await phone.queue('timeLog.update', { client_id, changes: { project: 'A', task: 'B' } });
    server.clockOffsetMs = MINUTE_MS;
    await api.put(`${LOGS}/${edited.id}`, { task: 'Later' });
    await api.post(`${LOGS}/mark-as-billed`, { ids: billed.id });
    await api.ok('DELETE', `${LOGS}/${deleted.id}`);
    await phone.drain();

    expect((await phone.logs()).sort((a, b) => a.id - b.id)).toMatchObject([
      { project: 'A', task: 'Later' },
      { project: 'Shop', task: 'billed' },
    ]);
    expect(await phone.db.rejections.toArray()).toMatchObject([{ code: 'billed' }]);
  });

  test('does not stop again what another device has stopped', async ({ server, seller }) => {
    const pairing = await pair(server, seller);
    const { client_id } = (await pairing.api.post(LOGS, MORNING)).timeLog;
    const phone = phoneOf(server, pairing);
    const changes = { end: new Date().toISOString() };
    await phone.queue('timeLog.update', { client_id, changes, ifRunning: true });
    await phone.drain();
    expect(await phone.logs()).toMatchObject([MORNING]);
  });

  test('sends again what a restored server has lost', async ({ server, seller }) => {
    const phone = phoneOf(server, await pair(server, seller));
    const [stopped, billed, running] = [randomUUID(), randomUUID(), randomUUID()];
    const stop = (client_id) =>
      phone.queue('timeLog.update', { client_id, changes: { end: MORNING.end } });
    const table = (verb) => server.db[verb]('time_logs');
    await phone.queue('timeLog.create', { ...MORNING, end: null, client_id: stopped });
    await phone.drain();
    const backup = await table('selectFrom')
      .selectAll()
      .where('client_id', '=', stopped)
      .executeTakeFirst();

    await stop(stopped);
    await phone.queue('timeLog.create', { ...MORNING, client_id: billed });
    await phone.queue('timeLog.markBilled', { client_id: billed });
    await phone.queue('timeLog.create', { ...MORNING, end: null, client_id: running });
    await phone.drain();
    await stop(running);

    await table('deleteFrom').where('account_id', '=', backup.account_id).execute();
    await table('insertInto').values(backup).execute();
    await server.db
      .updateTable('accounts')
      .set({ epoch: randomUUID() })
      .where('id', '=', backup.account_id)
      .execute();
    while ((await phone.drain()).waiting);

    const { data } = await seller.get(LOGS);
    expect(data).toMatchObject([MORNING, MORNING, MORNING]);
    expect(data.filter((log) => log.billed)).toMatchObject([{ client_id: billed }]);
    expect(await phone.db.rejections.count()).toBe(0);
  });

  test('with a revoked token keeps its changes until it is paired again', async ({
    server,
    seller,
  }) => {
    const first = await pair(server, seller);
    const phone = phoneOf(server, first);
    await phone.queue('timeLog.create', { ...MORNING, client_id: randomUUID() });
    await seller.ok('DELETE', `/api/access-tokens/${first.id}`);

    expect(await phone.drain()).toEqual({ outcome: { kind: 'signed-out' }, waiting: true });
    phone.use(first.pushKey);
    await pushLogger(phone);
    expect((await seller.get(LOGS)).data).toEqual([]);

    phone.use((await pair(server, seller)).pushKey);
    expect(await pushLogger(phone)).toBe(true);
    expect((await seller.get(LOGS)).data).toMatchObject([MORNING]);
  });
});
