import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from 'vitest';
import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { test } from '../support/api-test.ts';
import { Client } from '../support/client.ts';

const MEGABYTE = 1024 * 1024;

const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
const zeros = (count) => JSON.stringify(Array(count).fill(0));

async function postText(seller, path, body) {
  const headers = { 'content-type': 'application/json', 'x-csrf-token': seller.csrfToken };
  const response = await seller.fetch(path, { method: 'POST', headers, body });
  return { status: response.status, ...(await response.json()) };
}

test.for([
  ['/api/products', 4],
  ['/api/webhooks/unknown', 4],
  ['/api/remote-listings/batch-process', 8],
])('%s refuses a body over %i MB before any of it is sent', async ([path, limit], { seller }) => {
  const { tokenStr } = await seller.post('/api/access-tokens', { name: 'Script' });
  const call = request(seller.url + path, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${tokenStr}`,
      'content-type': 'application/json',
      'content-length': limit * MEGABYTE + 1,
    },
  });
  call.flushHeaders();
  const [response] = await once(call, 'response');

  expect(response.statusCode).toBe(413);
  expect(await json(response)).toEqual({
    success: false,
    code: 'too_large',
    message: `The body is larger than ${limit} MB.`,
  });
  call.destroy();
});

test('a body of exactly 4 MB is read', async ({ seller }) => {
  const body = '{"sku": "MUG", "title": "Mug"}'.padEnd(4 * MEGABYTE);
  expect(await postText(seller, '/api/products', body)).toMatchObject({ status: 200 });
});

test.for([
  ['32 levels', nested(32), nested(33), 'The JSON is nested more than 32 levels deep.'],
  [
    '100,000 entries',
    zeros(100_000),
    zeros(100_001),
    'A list or object has more than 100,000 entries.',
  ],
])('JSON may have %s, in a body or in a form', async ([, most, more, message], { seller }) => {
  expect(await postText(seller, '/api/products', most)).toMatchObject({ code: 'invalid_input' });
  expect(await postText(seller, '/api/products', more)).toMatchObject({ status: 413, message });
  // Cut short it is no JSON, so this refusal comes before parsing.
  expect(await postText(seller, '/api/products', more.slice(0, -1))).toMatchObject({ message });

  const form = new FormData();
  form.set('channel_sort', more);
  expect((await seller.send('POST', '/api/configurations/batch', form)).body.message).toBe(message);
});

test('brackets and quotation marks in text are no nesting', async ({ seller }) => {
  const title = `\\"${'[{'.repeat(40)}\\`;
  expect((await seller.addProduct('MUG', 0, { title })).title).toBe(title);
});

test('an answer names at most 1,000 faulty fields', async ({ seller }) => {
  const { errors } = (await seller.send('POST', '/api/products', { ...Array(5000).fill(0) })).body;
  expect(Object.keys(errors)).toHaveLength(1000);
});

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

test.for([
  [500, 'A page has at most 500 orders.', (count) => ['GET', `/api/orders?perPage=${count}`]],
  [
    1000,
    'Name at most 1000 ids.',
    (count) => ['POST', '/api/orders/status-update', { orders: many(count, String).join() }],
  ],
  [
    500,
    'Send at most 500 mutations at once.',
    (count) => [
      'POST',
      '/api/sync/push',
      { mutations: many(count, () => ({ id: randomUUID(), name: 'none' })) },
    ],
  ],
  [
    1000,
    'Name at most 1000 ids.',
    (count) => ['POST', '/api/sync/pull', { pending: many(count, () => randomUUID()) }],
  ],
])('%#: one more than %i is refused: %s', async ([limit, message, callWith], { seller }) => {
  const messagesFor = async (count) =>
    Object.values((await seller.send(...callWith(count))).body.errors ?? {}).flat();
  expect(await messagesFor(limit)).not.toContain(message);
  expect(await messagesFor(limit + 1)).toContain(message);
});

test('calls beyond the rate are refused with the limit and the time to wait', async ({
  ownServer,
}) => {
  const visitor = new Client((await ownServer()).url);
  const { headers } = await visitor.send('GET', '/api/csrf-refresh');
  expect(headers.get('x-ratelimit-limit')).toBe('30000');

  const answers = await Promise.all(many(121, () => visitor.send('POST', '/api/login', {})));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(1);
  expect(refused[0].body).toMatchObject({
    code: 'rate_limited',
    message: expect.stringMatching(/^More than 120 calls a minute .* Try again in \d+ \w+\.$/),
  });
  expect(Number(refused[0].headers.get('retry-after'))).toBeGreaterThan(0);
});

test("a call is refused, not kept waiting, once a platform's own rate is used up", async ({
  server,
  seller,
  onTestFinished,
}) => {
  const amazon = await new AmazonSimulator({ name: 'Fern', clock: server.clock }).listen();
  onTestFinished(() => amazon.stop());
  server.simulate(seller, amazon);
  const { type, settings } = amazon;
  const { channel } = await seller.post('/api/channels', { type, settings, internalName: type });

  const answers = await Promise.all(
    many(20, () => seller.send('GET', `/api/channels/${channel.id}/test`)),
  );
  expect(answers.map(({ body }) => body.message)).toContainEqual(
    expect.stringContaining('no more such calls just now'),
  );
});
