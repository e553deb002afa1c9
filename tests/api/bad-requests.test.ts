import { once } from 'node:events';
import { connect } from 'node:net';
import { expect } from 'vitest';
import { createHttp } from '../../src/server/http/server.ts';
import { test } from '../support/api-test.ts';
import { gate } from '../support/eventually.ts';

const product = (fields) => ['POST', '/api/products', { sku: 'NEW', title: 'New', ...fields }];
const order = (line, fields = {}) => [
  'POST',
  '/api/orders/manual',
  { lines: [{ product_id: 'MUG', quantity: 1, price: 1, ...line }], ...fields },
];

const CASES = [
  ['sku', ...product({ sku: undefined })],
  ['sku', ...product({ sku: '   ' })],
  ['sku', ...product({ sku: ' mug ' })],
  ['sku', ...product({ sku: 17 })],
  ['title', ...product({ title: 'nul\u0000here' })],
  ['title', ...product({ title: 'x'.repeat(501) })],
  ['price', ...product({ price: '12,50' })],
  ['price', ...product({ price: -1 })],
  ['price', ...product({ price: 1e21 })],
  ['quantity', ...product({ quantity: 1.5 })],
  ['quantity', ...product({ quantity: 1e12 })],
  ['status', ...product({ status: 'gone' })],
  ['qty', ...product({ qty: 1 })],
  ['body', 'POST', '/api/products', [1]],
  ['id', 'PUT', '/api/products/abc', { title: 'X' }],
  ['id', 'GET', '/api/orders/99999999999999999999'],
  ['lines', ...order({}, { lines: [] })],
  ['lines.0.quantity', ...order({ quantity: 0 })],
  ['lines.0.product_id', ...order({ product_id: 987654321 })],
  ['lines.0.price', ...order({ price: 1e9, quantity: 1000 })],
  ['created_at', ...order({}, { created_at: 'yesterday' })],
  ['shippingAddress.street', ...order({}, { shippingAddress: { street: 'x' } })],
  ['markAs', 'POST', '/api/orders/status-update', { orders: '1', markAs: 7 }],
  ['orders.1', 'POST', '/api/orders/status-update', { orders: '1,two', markAs: 2 }],
  ['status.0', 'GET', '/api/orders?status=ready'],
  [
    'storeUrl',
    'POST',
    '/api/channels',
    {
      type: 'oblivia',
      internalName: 'X',
      settings: { storeUrl: 'shop', accessKey: 'a', accessToken: 'b', signingKey: 'c' },
    },
  ],
  [
    'accountId',
    'POST',
    '/api/sync/push',
    { userId: '0b9c7a52-3f0e-4c55-9a53-0d2f6f1b7a11', mutations: [] },
  ],
  ['file', 'POST', '/api/product-csv-update', {}],
];

test.for(CASES)(
  '%#: a bad %s in %s %s gets a 422 that names it, and changes nothing',
  async ([field, method, path, body], { seller }) => {
    const mug = await seller.addProduct('MUG', 5);
    const before = await seller.pull();
    const withMug =
      body &&
      JSON.parse(JSON.stringify(body).replace('"product_id":"MUG"', `"product_id":${mug.id}`));

    const answer = await seller.send(method, path, withMug);
    expect(answer.status).toBe(422);
    expect(answer.body).toMatchObject({ success: false, message: 'Invalid input parameters.' });
    expect(Object.keys(answer.body.errors)).toEqual([field]);
    expect((await seller.pull()).version).toBe(before.version);
  },
);

test('a body that is not JSON, a broken address and an unknown route get a 4xx in the envelope', async ({
  seller,
}) => {
  const headers = { 'content-type': 'application/json', 'x-csrf-token': seller.csrfToken };
  const responses = [
    await seller.fetch('/api/products', { method: 'POST', headers, body: '{"sku": ' }),
    await seller.fetch('/api/products/%E0%A4%A'),
    await seller.fetch('/api/nothing'),
    await seller.fetch('/api/nothing', { method: 'DELETE' }),
  ];
  expect(responses.map(({ status }) => status)).toEqual([400, 400, 404, 404]);
  for (const response of responses)
    expect(await response.json()).toMatchObject({ success: false, message: expect.any(String) });
});

test('a caller that hangs up before its request is read is no error', async ({ server }) => {
  const { hostname, port } = new URL(server.url);
  const socket = connect(port, hostname);
  await once(socket, 'connect');
  socket.write('GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n');
  await once(socket.resetAndDestroy(), 'close');

  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  expect(await server.faults()).toEqual([]);
});

test.for([
  [
    'its answer is compressed',
    'POST / HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}',
  ],
  [
    'its upload is complete',
    'POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 9999\r\n\r\n' +
      '--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\nsku,title\r\nMUG,Mug',
  ],
])('a caller that hangs up before %s is no error', async ([, sent], { server, onTestFinished }) => {
  const http = await createHttp(server.services);
  onTestFinished(() => http.close());
  const failed = gate();
  http.addHook('onError', (_request, _reply, _error, done) => {
    done();
    failed.open();
  });
  http.all('/', { config: { access: 'public', csrf: false } }, async (request) => {
    const file = request.isMultipart() && (await request.file());
    caller.destroy();
    await (file ? file.toBuffer() : once(request.socket, 'close'));
    return 'long '.repeat(200_000);
  });
  const caller = connect(
    new URL(await http.listen({ host: '127.0.0.1', port: 0 })).port,
    '127.0.0.1',
  );
  caller.write(sent);

  await failed.opened;
  expect(await server.faults()).toEqual([]);
});

test('a file without a name is read', async ({ seller }) => {
  const form = new FormData();
  form.set('file', new Blob(['SKU,Title\nMUG,Mug']), '');
  expect((await seller.post('/api/product-csv-update', form)).file_name).toBe('Unnamed file');
});

test('text stays text, and SKUs that differ only as numbers are different', async ({ seller }) => {
  const title = `Robert'); DROP TABLE products;-- <b>é💥</b>`;
  const created = [await seller.addProduct('0017', 0, { title }), await seller.addProduct('17')];
  expect(created.map(({ sku }) => sku)).toEqual(['0017', '17']);
  expect((await seller.product(created[0])).title).toBe(title);
});

test('the OpenAPI document gives each route its permission and the schema that validates it', async ({
  seller,
}) => {
  const { paths } = await seller.get('/api/openapi.json');
  const create = paths['/api/products'].post;

  expect(create['x-access']).toBe('ProductCreate');
  expect(create.requestBody.content['application/json'].schema.required).toEqual(['sku', 'title']);
  for (const operation of Object.values(paths).flatMap(Object.values)) {
    expect(operation).toMatchObject({ summary: expect.any(String), 'x-access': expect.anything() });
  }
});
