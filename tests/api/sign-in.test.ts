import { describe, expect } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { createHttp } from '../../src/server/http/server.ts';
import { test } from '../support/api-test.ts';
import { POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { PASSWORD } from '../support/server.ts';

const ACCOUNT = {
  name: 'First',
  username: 'first',
  email: 'first@example.com',
  password: PASSWORD,
};

async function visitor(server) {
  const client = new Seller(server.url);
  await client.get('/api/csrf-refresh');
  return client;
}

describe('the first run', () => {
  test('is open until an account exists, and two attempts at once make one', async ({
    ownServer,
  }) => {
    const server = await ownServer();
    const client = await visitor(server);
    expect(await client.get('/api/setup')).toMatchObject({
      open: true,
      codeRequired: false,
      demo: true,
    });

    const rival = { ...ACCOUNT, username: 'rival', email: 'rival@example.com' };
    const answers = await Promise.all(
      [ACCOUNT, rival].map((account) => client.send('POST', '/api/setup', account)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(await client.get('/api/setup')).toMatchObject({
      open: false,
      demo: false,
      signedIn: true,
    });
    expect((await client.send('POST', '/api/demo', {})).status).toBe(403);
  });

  test('needs the printed code from anywhere but loopback', async ({ ownServer }) => {
    const server = await ownServer();
    const client = await visitor(server);
    const viaProxy = (path, body) =>
      client.send('POST', path, body, { 'x-forwarded-for': '203.0.113.9' });

    expect((await viaProxy('/api/setup', ACCOUNT)).body.errors).toHaveProperty('code');
    expect(
      (await viaProxy('/api/setup', { ...ACCOUNT, code: 'AAAA-AAAA-AAAA' })).body.errors,
    ).toHaveProperty('code');
    expect((await viaProxy('/api/demo', {})).body.errors).toHaveProperty('code');
    expect(
      (await viaProxy('/api/setup', { ...ACCOUNT, code: server.running.setupCode.toLowerCase() }))
        .status,
    ).toBe(200);
  });

  // On PostgreSQL it is slow to build, and every-route.test.ts builds and deletes it too.
  test.skipIf(POSTGRES_URL)(
    'the demo is a labelled account of its own, and goes when a real one is made',
    async ({ ownServer }) => {
      const server = await ownServer();
      const guest = await visitor(server);
      const { account } = await guest.post('/api/demo', {});
      const count = async (table) =>
        (await server.db.selectFrom(table).select('id').execute()).length;

      expect(account.demo).toBe(true);
      expect(await count('products')).toBeGreaterThan(1900);
      expect(await count('orders')).toBeGreaterThan(1000);
      expect((await guest.get('/api/orders?status=1')).total).toBeGreaterThan(10);
      const { channels } = await guest.get('/api/channels');
      expect(channels.map(({ type }) => type)).toEqual([
        'oblivia',
        'amazon',
        'shopify',
        'ebay',
        'etsy',
      ]);
      for (const { id, type } of channels) {
        const { error, listings } = await guest.channel({ id });
        const { total } = await guest.get(`/api/orders?status=1|90|91&channel=${id}`);
        expect([type, error, listings.linked > 50, total > 0]).toEqual([type, null, true, true]);
      }
      const channel = {
        type: 'oblivia',
        internalName: 'X',
        settings: (await server.storefront()).settings,
      };
      expect((await guest.send('POST', '/api/channels', channel)).status).toBe(403);
      expect(await server.faults()).toEqual([]);

      await (await visitor(server)).post('/api/setup', ACCOUNT);
      expect([await count('products'), await count('orders'), await count('users')]).toEqual([
        0, 0, 1,
      ]);
      expect((await guest.send('GET', '/api/auth')).status).toBe(401);
    },
  );
});

describe('signing in', () => {
  test('takes the login ID or e-mail in any case, and selects the sole account', async ({
    server,
    seller,
  }) => {
    const username = `${seller.credentials.username}@EXAMPLE.com`;
    const { identity } = await new Seller(server.url).logIn({ username, password: PASSWORD });
    expect(identity).toMatchObject({
      success: true,
      mfaRequired: false,
      account: { role: 'owner' },
      accounts: [identity.account],
    });
  });

  test('a wrong password and an unknown login ID get the same answer', async ({
    server,
    seller,
  }) => {
    const client = await visitor(server);
    const attempt = (username) =>
      client.send('POST', '/api/login', { username, password: 'not the password' });
    const [wrong, unknown] = [await attempt(seller.credentials.username), await attempt('nobody')];

    expect(wrong.status).toBe(401);
    expect(unknown.body).toEqual(wrong.body);
  });

  test('a change without the CSRF token gets 419, and so does logging out', async ({
    server,
    seller,
  }) => {
    const wrongToken = { 'x-csrf-token': (await visitor(server)).csrfToken };
    expect(
      (await seller.send('POST', '/api/products', { sku: 'A', title: 'A' }, wrongToken)).status,
    ).toBe(419);
    expect((await seller.send('GET', '/api/logout', undefined, wrongToken)).status).toBe(419);
    expect((await seller.get('/api/products')).products.data).toEqual([]);
  });

  test('logging out ends the sign-in on the server', async ({ seller }) => {
    const cookies = new Map(seller.cookies);
    await seller.get('/api/logout');
    seller.cookies = cookies;
    expect((await seller.send('GET', '/api/auth')).status).toBe(401);
  });

  test("a person's calls extend the sign-in, and automatic pulls do not", async ({
    server,
    seller,
  }) => {
    const [busy, idle] = await Promise.all(
      [1, 2].map(() => new Seller(server.url).logIn(seller.credentials)),
    );
    server.clockOffsetMs = 1.5 * HOUR_MS;
    await busy.get('/api/products');
    await idle.pull();
    server.clockOffsetMs = 2.5 * HOUR_MS;

    expect([
      (await busy.send('GET', '/api/auth')).status,
      (await idle.send('GET', '/api/auth')).status,
    ]).toEqual([200, 401]);
    server.clockOffsetMs = 29 * DAY_MS;
    expect((await seller.send('GET', '/api/auth')).status).toBe(200);
  });
});

describe('permissions', () => {
  test('a route that declares none stops the server from starting', async ({ server }) => {
    const http = await createHttp(server.services);
    expect(() => http.get('/api/forgotten', () => 'open')).toThrow(
      'GET /api/forgotten declares no permission',
    );
    await http.close();
  });

  test('a packer can pack, but not cancel or change stock, and sees no money or address', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 5, { price: '77.77', cost: '33.333' });
    const order = await seller.addOrder(mug, 1, { shippingAddress: { name: 'Secret Buyer' } });
    const packer = await server.colleague(seller, ['OrderView', 'ProductView']);

    const receipts = await packer.push(
      { name: 'order.setStatus', args: { orderId: order.id, from: 1, to: 2 } },
      { name: 'order.setStatus', args: { orderId: order.id, from: 2, to: 50 } },
      { name: 'stock.adjust', args: { productId: mug.id, delta: 1 } },
    );
    expect(receipts.map(({ code }) => code)).toEqual([undefined, 'forbidden', 'forbidden']);
    expect((await packer.send('PUT', `/api/products/${mug.id}`, { title: 'X' })).status).toBe(403);

    const seen = JSON.stringify([
      await packer.pull(),
      await packer.product(mug),
      await packer.order(order),
    ]);
    expect(seen).toContain('Title of MUG');
    expect(seen).not.toMatch(/"77\.77"|"33\.333"|"10\.00"|Secret Buyer/);
  });

  test("one account cannot see or touch another's rows", async ({ server, seller }) => {
    const mug = await seller.addProduct('MUG', 5);
    const order = await seller.addOrder(mug);
    const stranger = await server.seller();

    expect(await stranger.pull()).toMatchObject({ products: [], orders: [] });
    expect((await stranger.send('GET', `/api/orders/${order.id}`)).status).toBe(404);
    expect((await stranger.send('PUT', `/api/products/${mug.id}`, { title: 'Mine' })).status).toBe(
      404,
    );
    expect(
      (
        await stranger.send('POST', '/api/orders/manual', {
          lines: [{ product_id: mug.id, quantity: 1, price: 1 }],
        })
      ).status,
    ).toBe(422);
    expect(await stranger.command('stock.adjust', { productId: mug.id, delta: 1 })).toMatchObject({
      code: 'not_found',
    });
    expect((await stranger.addProduct('MUG')).id).not.toBe(mug.id);
  });
});
