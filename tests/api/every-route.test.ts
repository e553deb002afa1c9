import { afterAll, beforeAll, expect, test } from 'vitest';
import { ALL_PERMISSIONS } from '../../src/domain/accounts/permissions.ts';
import { findMember } from '../../src/server/features/accounts/queries.ts';
import { buildDemoShop } from '../../src/simulators/demo/shop.ts';
import { eventually } from '../support/eventually.ts';
import { logoForm } from '../support/images.ts';
import { junkRuns } from '../support/junk.ts';
import { targetsOf } from '../support/route-junk/calls.ts';
import { JunkWalk } from '../support/route-junk/walk.ts';
import { Seller } from '../support/seller.ts';
import { TestServer } from '../support/server.ts';

// This reads the routes from the OpenAPI document and fills the victim's account with the demo
// shop, so a new route and its rows are covered without a word being added here.

/** Opening a route to everyone is a decision, so it has to be made here too. */
const PUBLIC = [
  'GET /api/account-deletion/{token}',
  'GET /api/configurations/packhouse',
  'GET /api/csrf-refresh',
  'GET /api/health',
  'GET /api/health/live',
  'GET /api/lan',
  'GET /api/lan/packhouse.crt',
  'GET /api/logout',
  'GET /api/openapi.json',
  'GET /api/passkey-challenge',
  'GET /api/setup',
  'GET /metrics',
  'GET /ttl-tokens/shipping-labels/{id}/{token}',
  'POST /api/account-deletion/{token}',
  'POST /api/demo',
  'POST /api/invitations/accept',
  'POST /api/invitations/read',
  'POST /api/login',
  'POST /api/passkey-login',
  'POST /api/password-forgot',
  'POST /api/password-reset',
  'POST /api/setup',
  'POST /api/sign-up',
  'POST /api/webhooks/{token}',
];

/** Reading changes these, and they hold nothing of an account's business. */
const BOOKKEEPING = ['sessions', 'attempts', 'rate_buckets', 'jobs'];

let server, demo, victim, operations;

beforeAll(async () => {
  // No chore comes round again, so what is written during a call is that call's doing.
  server = await TestServer.start({ timing: { tickMs: 1e8 }, operator: { openSignUp: true } });
  demo = await buildDemoShop(server.services);
  await eventually(
    async () =>
      !(await server.db
        .selectFrom('listings')
        .select('id')
        .where('push_version', 'is not', null)
        .executeTakeFirst()),
  );
  await server.db.updateTable('accounts').set({ is_demo: 0 }).execute();
  // One setting can change every listing, and Amazon takes only five a second.
  await server.db
    .updateTable('listings')
    .set({ disable_push: 1 })
    .where('product_id', '>', 100)
    .execute();

  victim = await server.colleague({ ids: demo.owner }, [], { role: 'owner' });
  await victim.post('/api/access-tokens', { name: 'Ridge token' });
  for (const task of ['Sanding', 'Oiling'])
    await victim.post('/api-token/time-logs', { project: 'Ridge', task, start: new Date() });
  await victim.post('/api/tags', { name: 'Ridge tag' });
  await victim.post('/api/configurations/batch', logoForm());
  const { path } = await victim.post('/api/account/users', {
    email: 'ridge@example.com',
    permissions: [],
  });
  const guest = new Seller(server.url);
  await guest.get('/api/csrf-refresh');
  await guest.post('/api/invitations/accept', {
    token: path.split('#')[1],
    username: 'ridge',
    password: 'long enough',
  });
  await victim.importFile('SKU,Title\nRIDGE,Ridge');
  await victim.upload('SKU,Title\nRIDGE,Ridge');
  victim.demoUser = (await findMember(server.db, demo.owner)).user;

  const { paths } = await victim.get('/api/openapi.json');
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
      name: `${method.toUpperCase()} ${path}`,
    })),
  );
});
afterAll(async () => {
  await server.stop();
  await demo.stop();
});

const guarded = () => operations.filter((operation) => operation['x-access'] !== 'public');

/** A value that the schema accepts, with `id` wherever a number goes and the victim wherever a UUID does. */
function sampleOf(schema, id) {
  if (schema.anyOf ?? schema.oneOf) return sampleOf((schema.anyOf ?? schema.oneOf)[0], id);
  if (schema.enum ?? schema.const) return schema.enum?.[0] ?? schema.const;
  if (schema.type === 'array') return [sampleOf(schema.items, id)];
  if (schema.type === 'object')
    return Object.fromEntries(
      (schema.required ?? []).map((name) => [name, sampleOf(schema.properties[name], id)]),
    );
  if (schema.type === 'boolean') return true;
  if (schema.type !== 'string') return id;
  return (
    { uuid: victim.identity.user.uuid, 'date-time': '2026-01-01T00:00:00Z', date: '2026-01-01' }[
      schema.format
    ] ?? String(id)
  );
}

async function call(client, { method, path, parameters = [], requestBody }, id = 2) {
  const valueOf = (parameter) => sampleOf(parameter.schema, id);
  const query = parameters
    .filter((parameter) => parameter.in === 'query' && parameter.required)
    .map((parameter) => [parameter.name, valueOf(parameter)]);
  const url = `${path.replace(/\{(\w+)\}/g, (_, name) => valueOf(parameters.find((parameter) => parameter.name === name)))}?${new URLSearchParams(query)}`;
  const schema = requestBody?.content['application/json']?.schema;
  const headers = {
    'x-csrf-token': client.csrfToken,
    ...(schema && { 'content-type': 'application/json' }),
  };

  const response = await client.fetch(url, {
    method,
    headers,
    body: schema && JSON.stringify(sampleOf(schema, id)),
  });
  const isStream = response.headers.get('content-type') === 'text/event-stream';
  return {
    status: response.status,
    text: isStream ? String(await response.body.cancel()) : await response.text(),
  };
}

/** Every row of the victim's account and of its users. */
async function victimsRows() {
  const { accountId } = victim.ids;
  const users = server.db
    .selectFrom('memberships')
    .select('user_id')
    .where('account_id', '=', accountId);
  const rows = {};
  for (const { name, columns, schema = 'public' } of await server.db.introspection.getTables()) {
    if (schema !== 'public' || BOOKKEEPING.includes(name)) continue;
    const has = (column) => columns.some((each) => each.name === column);
    const owner =
      { accounts: ['id', '=', accountId], users: ['id', 'in', users] }[name] ??
      (has('account_id') ? ['account_id', '=', accountId] : ['user_id', 'in', users]);
    rows[name] = JSON.stringify(
      await server.db
        .selectFrom(name)
        .selectAll()
        .where(...owner)
        .orderBy('id')
        .execute(),
    );
  }
  return rows;
}

async function expectNothingChanges(walk) {
  const before = await victimsRows();
  await walk();
  const after = await victimsRows();
  expect(Object.keys(before).filter((table) => before[table] !== after[table])).toEqual([]);
  expect(await server.faults()).toEqual([]);
}

test('only the intended routes are public', () => {
  expect(
    operations
      .filter((operation) => operation['x-access'] === 'public')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(PUBLIC);
  expect(guarded().length).toBeGreaterThan(60);
});

test('signed out, every other route answers 401 and changes nothing', async () => {
  const nobody = new Seller(server.url);
  await nobody.get('/api/csrf-refresh');
  await expectNothingChanges(async () => {
    for (const operation of guarded())
      expect.soft((await call(nobody, operation)).status, operation.name).toBe(401);
  });
});

test("with every permission but the route's own, it answers 403 and changes nothing", async () => {
  const callers = new Map();
  const restricted = guarded().filter(
    (operation) => !['user', 'member'].includes(operation['x-access']),
  );
  for (const { 'x-access': access } of restricted) {
    const withheld = access.anyOf ?? [access];
    const key = JSON.stringify(access);
    if (!callers.has(key))
      callers.set(
        key,
        await server.colleague(
          victim,
          ALL_PERMISSIONS.filter((permission) => !withheld.includes(permission)),
        ),
      );
  }
  await expectNothingChanges(async () => {
    for (const operation of restricted) {
      expect
        .soft(
          (await call(callers.get(JSON.stringify(operation['x-access'])), operation)).status,
          operation.name,
        )
        .toBe(403);
    }
  });
});

test("the owner of another account finds none of this one's rows, and changes nothing", async () => {
  const stranger = await server.seller();
  // The one path parameter that names no row is a setting's name.
  const namesARow = ({ path }) => /\{(?!name\})/.test(path);

  await expectNothingChanges(async () => {
    for (const operation of guarded().filter(namesARow)) {
      for (const id of [1, 2])
        expect
          .soft(await call(stranger, operation, id), operation.name)
          .toMatchObject({ status: 404 });
    }
    for (const operation of guarded().filter((each) => !namesARow(each))) {
      const { status, text } = await call(stranger, operation);
      expect.soft(status, operation.name).toBeLessThan(500);
      expect
        .soft(text, operation.name)
        .not.toMatch(new RegExp(`Ridge|Alder|Web store|Free shipping|${victim.demoUser.uuid}`));
    }
  });
});

test(
  'junk gets no 500 and no hang from any route, and a refusal writes nothing',
  { timeout: junkRuns(240_000).numRuns },
  async () => {
    const walk = await JunkWalk.prepare(server, victim, demo, Object.keys(await victimsRows()));
    const targets = targetsOf(operations, demo);
    await walk.through(targets, junkRuns(4));

    expect(walk.faults).toEqual([]);
    expect(await server.faults()).toEqual([]);
    // Junk that never got past validation would prove little.
    expect(walk.accepting.size / targets.length).toBeGreaterThan(0.5);
  },
);

test('a demo account that a killed server left behind is deleted at the next start, with all its rows', async () => {
  await server.db
    .updateTable('accounts')
    .set({ is_demo: 1 })
    .where('id', '=', victim.ids.accountId)
    .execute();
  await server.restart();
  expect(new Set(Object.values(await victimsRows()))).toEqual(new Set(['[]']));
});
