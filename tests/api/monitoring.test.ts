import { describe, expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { ChannelError } from '../../src/server/connectors/channel-error.ts';
import { pruneHistory } from '../../src/server/jobs/prune-history.ts';
import { openLog } from '../../src/server/log.ts';
import { shown, test } from '../support/api-test.ts';
import { eventually } from '../support/eventually.ts';

const TOKEN = 'a-token-for-the-operator-alone';

function scrape(server, token = TOKEN) {
  return fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
}

/** Each metric's last sample, by its name. */
async function figures(server) {
  const samples = (await (await scrape(server)).text()).matchAll(/^(\w+)(?:\{.*\})? (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}

test('health needs no sign-in, and metrics are off until the operator sets a token', async ({
  server,
}) => {
  for (const path of ['/api/health', '/api/health/live'])
    expect(await (await fetch(server.url + path)).json()).toMatchObject({ success: true });
  const refused = await scrape(server);
  expect([refused.status, await refused.text()]).toEqual([
    404,
    expect.stringContaining('PACKHOUSE_METRICS_TOKEN'),
  ]);
});

test('metrics show the operator, and no seller, a channel that falls behind and catches up', async ({
  ownServer,
}) => {
  const server = await ownServer({ operator: { metricsToken: TOKEN } });
  const seller = await server.seller();
  const { tokenStr } = await seller.post('/api/access-tokens', { name: 'Script' });
  expect((await scrape(server, tokenStr)).status).toBe(401);
  expect((await seller.send('GET', '/metrics')).status).toBe(401);

  const mug = await seller.addProduct('MUG', 10);
  const store = await server.storefront([mug]);
  const channel = await seller.connect(store);
  store.outage = 503;
  await seller.addOrder(mug);
  await seller.post(`/api/channels/${channel.id}/sync`);
  await eventually(async () => {
    const { packhouse_push_failures, packhouse_poll_failing } = await figures(server);
    return packhouse_push_failures && packhouse_poll_failing;
  });
  server.clockOffsetMs = 5 * MINUTE_MS;
  await seller.addOrder(mug);
  const behind = await figures(server);
  expect(behind.packhouse_push_waiting).toBe(1);
  expect(behind.packhouse_push_delay_seconds).toBeGreaterThanOrEqual(300);
  expect(behind.process_resident_memory_bytes).toBeGreaterThan(0);

  store.outage = undefined;
  await seller.post(`/api/channels/${channel.id}/sync`);
  await expect
    .poll(() => figures(server))
    .toMatchObject({
      packhouse_jobs: 0,
      packhouse_job_delay_seconds: 0,
      packhouse_push_waiting: 0,
      packhouse_push_delay_seconds: 0,
      packhouse_push_failures: 0,
      packhouse_poll_failing: 0,
      packhouse_listing_errors: 0,
    });
  expect(shown(store, mug).quantity).toBe(8);
});

describe('the log', () => {
  test('names a request by the id in its answer, and holds nothing of its address or body', async ({
    server,
    seller,
  }) => {
    const lines = [{ product_id: (await seller.addProduct('MUG', 1)).id, quantity: 1, price: 1 }];
    const shippingAddress = { name: 'Wilhelmina Oakes', street1: '4 Quince Lane' };
    const answers = [
      await seller.send('POST', '/api/orders/manual?buyer=Wilhelmina', { lines, shippingAddress }),
      await seller.send('POST', '/api/login', { username: 'Wilhelmina', password: 'Quince' }),
      await seller.send('POST', '/api/webhooks/Quince', {}),
      await seller.send('GET', '/api/Quince'),
    ];
    for (const { status, headers } of answers) {
      const reqId = headers.get('x-request-id');
      await expect
        .poll(() => server.logs)
        .toContainEqual(expect.objectContaining({ reqId, status }));
    }
    const requests = server.logs.filter(({ reqId }) => reqId);
    expect(JSON.stringify(requests)).not.toMatch(/Wilhelmina|Quince|127\.0\.0\.1/);
  });

  test('tells what failed and where, without the values that the error quotes', async ({
    server,
    seller,
  }) => {
    const lines = [];
    const log = openLog('info', { write: (line) => lines.push(JSON.parse(line)) });
    const { id, ...user } = await server.db
      .selectFrom('users')
      .selectAll()
      .where('id', '=', seller.ids.userId)
      .executeTakeFirst();
    const duplicate = await server.db
      .insertInto('users')
      .values({ ...user, uuid: `${id}` })
      .execute()
      .catch((error) => error);
    const errors = [
      duplicate,
      new Error('550 <oakes@example.com> is unknown', {
        cause: new Error('smtps://me:quince@mail.example/?key=quince failed'),
      }),
      new Error('invalid input syntax for type integer: "4 Quince Lane"'),
      new ChannelError('refused', 'Quince Lane is no street', { status: 400 }),
    ];
    for (const err of errors) log.error({ err }, 'failed');

    expect(JSON.stringify(lines)).not.toMatch(new RegExp(`oakes|quince|${user.username}`, 'i'));
    expect(lines.map(({ err }) => err)).toMatchObject([
      { message: expect.stringMatching(/unique constraint/i), code: duplicate.code },
      {
        message: '550 <[e-mail address]> is unknown',
        stack: expect.stringContaining('monitoring.test.ts'),
        cause: { message: 'smtps://mail.example failed' },
      },
      { message: 'invalid input syntax for type integer: [value]' },
      { type: 'ChannelError', fault: 'refused', status: 400 },
    ]);
  });
});

test('old tasks, notifications and audit entries are pruned, and imports keep their counts', async ({
  server,
  seller,
}) => {
  const store = await server.storefront([await seller.addProduct('MUG', 1)]);
  const channel = await seller.connect(store);
  const latest = await seller.importListings(channel);
  const imported = await seller.importFile('SKU,Title\nCAP,Cap');
  store.outage = 401;
  await seller.post(`/api/channels/${channel.id}/sync`);

  const idsIn = async (table) =>
    (
      await server.db
        .selectFrom(table)
        .select('id')
        .where('account_id', '=', seller.ids.accountId)
        .orderBy('id')
        .execute()
    ).map(({ id }) => id);
  async function keptAfter(days) {
    await pruneHistory({ ...server.services, clock: () => new Date(Date.now() + days * DAY_MS) });
    return Promise.all(['tasks', 'notifications', 'audit_entries'].map(idsIn));
  }
  await eventually(async () => (await idsIn('notifications')).length);

  const [tasks, notifications, audit] = await keptAfter(89);
  expect([tasks.length, notifications.length > 0, audit.length > 0]).toEqual([3, true, true]);
  expect(await keptAfter(91)).toEqual([[latest.id, imported.id], [], audit]);
  expect(await keptAfter(731)).toEqual([[latest.id, imported.id], [], []]);
});
