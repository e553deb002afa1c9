import { TOTP } from 'otpauth';
import { describe, expect } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { test } from '../support/api-test.ts';
import { packhouse } from '../support/cli.ts';
import { linkIn, openMailbox } from '../support/mailbox.ts';
import { Seller } from '../support/seller.ts';
import { PASSWORD } from '../support/server.ts';

const NEW_PASSWORD = 'a different password';
const userPath = (seller) => `/api/user/${seller.identity.user.uuid}`;

async function asVisitor(server, path, body) {
  const visitor = new Seller(server.url);
  await visitor.get('/api/csrf-refresh');
  return visitor.send('POST', path, body);
}
const logIn = (server, seller, changes = {}) =>
  asVisitor(server, '/api/login', { ...seller.credentials, ...changes });

async function switchOnTwoFactor(server, seller) {
  const { secret, qrcode } = await seller.post(`${userPath(seller)}/mfa-generate`, {
    password: PASSWORD,
  });
  const codeNow = () => new TOTP({ secret }).generate({ timestamp: server.clock().getTime() });
  const { recovery_codes } = await seller.post(`${userPath(seller)}/mfa-store`, {
    code: codeNow(),
  });
  server.clockOffsetMs += MINUTE_MS;
  return { secret, qrcode, codeNow, recovery_codes };
}

describe('two-factor authentication', () => {
  test('asks for a code after the password, and takes each code once', async ({
    server,
    seller,
  }) => {
    const { codeNow, qrcode } = await switchOnTwoFactor(server, seller);
    expect(qrcode).toMatch(/^data:image\/png;base64,/);
    expect((await logIn(server, seller)).body).toMatchObject({ success: false, mfaRequired: true });
    expect(
      (await logIn(server, seller, { password: 'not the password', code: codeNow() })).body,
    ).not.toHaveProperty('mfaRequired');

    const code = codeNow();
    const answers = await Promise.all([1, 2].map(() => logIn(server, seller, { code })));
    expect(answers.map(({ body }) => body.success).sort()).toEqual([false, true]);
  });

  test('a recovery code works once, and no secret is stored in the clear', async ({
    server,
    seller,
  }) => {
    const {
      secret,
      recovery_codes: [code],
    } = await switchOnTwoFactor(server, seller);
    const stored = JSON.stringify(
      await Promise.all(
        ['credentials', 'recovery_codes', 'users'].map((table) =>
          server.db.selectFrom(table).selectAll().execute(),
        ),
      ),
    );
    expect(stored).toContain('$argon2id$');
    for (const hidden of [secret, code, PASSWORD]) expect(stored).not.toContain(hidden);

    expect((await logIn(server, seller, { code: code.toLowerCase() })).body.success).toBe(true);
    expect((await logIn(server, seller, { code })).body.success).toBe(false);
  });

  test('needs the password and a right code to go on, and only its own user can switch it off', async ({
    server,
    seller,
  }) => {
    expect(
      (await seller.send('POST', `${userPath(seller)}/mfa-generate`, { password: 'guess' })).body
        .errors,
    ).toHaveProperty('password');
    await seller.post(`${userPath(seller)}/mfa-generate`, { password: PASSWORD });
    expect(
      (await seller.send('POST', `${userPath(seller)}/mfa-store`, { code: 'nope' })).body.errors,
    ).toHaveProperty('code');
    expect((await logIn(server, seller)).body.success).toBe(true);

    await switchOnTwoFactor(server, seller);
    const [{ id }] = (await seller.get(`${userPath(seller)}/credentials?type=mfa`)).credentials;
    const stranger = await server.seller();
    expect((await stranger.send('DELETE', `${userPath(stranger)}/credentials/${id}`)).status).toBe(
      404,
    );
    await seller.ok('DELETE', `${userPath(seller)}/credentials/${id}`);
    expect((await logIn(server, seller)).body.user.hasMfa).toBe(false);
  });

  test('whoever finds a signed-in screen can neither switch it off nor make a token', async ({
    server,
    seller,
  }) => {
    await switchOnTwoFactor(server, seller);
    const [{ id }] = (await seller.get(`${userPath(seller)}/credentials`)).credentials;
    const calls = (body) => [
      seller.send('DELETE', `${userPath(seller)}/credentials/${id}`, body),
      seller.send('POST', '/api/access-tokens', { name: 'Script', ...body }),
    ];
    server.clockOffsetMs = 6 * MINUTE_MS;

    for (const { body } of await Promise.all([
      ...calls(undefined),
      ...calls({ password: 'guess' }),
    ]))
      expect(body.errors).toHaveProperty('password');
    expect((await seller.get('/api/auth')).user.hasMfa).toBe(true);
    expect((await seller.get('/api/access-tokens')).tokens).toEqual([]);

    await Promise.all(calls({ password: PASSWORD }));
    expect((await seller.get('/api/auth')).user.hasMfa).toBe(false);
    expect((await seller.get('/api/access-tokens')).tokens).toHaveLength(1);
  });
});

describe('passwords', () => {
  test('guessing is throttled alike for a real login ID and an unknown one, for 15 minutes', async ({
    server,
    seller,
  }) => {
    for (const username of [seller.credentials.username, 'nobody-at-all']) {
      const statuses = [];
      for (let guess = 0; guess < 11; guess++)
        statuses.push(
          (await logIn(server, seller, { username, password: 'not the password' })).status,
        );
      expect(statuses).toEqual([...Array(10).fill(401), 429]);
    }
    expect((await logIn(server, seller)).status).toBe(429);
    server.clockOffsetMs = 16 * MINUTE_MS;
    expect((await logIn(server, seller)).status).toBe(200);
  });

  test('a change needs the present password, and ends the other sign-ins', async ({
    server,
    seller,
  }) => {
    const tablet = await new Seller(server.url).logIn(seller.credentials);
    await seller.post('/api/access-tokens', { name: 'Left by a passer-by' });
    for (const changes of [{ password: NEW_PASSWORD }, { email: 'thief@example.com' }]) {
      expect((await seller.send('PUT', userPath(seller), changes)).body.errors).toHaveProperty(
        'current_password',
      );
    }
    const { user } = await seller.put(userPath(seller), {
      password: NEW_PASSWORD,
      current_password: PASSWORD,
      first_name: 'Robin',
    });

    expect(JSON.stringify(user)).not.toContain('password');
    expect((await seller.get('/api/access-tokens')).tokens).toEqual([]);
    expect([
      (await seller.get('/api/auth')).user.first_name,
      (await tablet.send('GET', '/api/auth')).status,
    ]).toEqual(['Robin', 401]);
    expect((await logIn(server, seller, { password: NEW_PASSWORD })).status).toBe(200);
  });

  test('a mailed link resets it once, within an hour, and the answer gives nobody away', async ({
    server,
    seller,
    onTestFinished,
  }) => {
    const mailbox = await openMailbox();
    onTestFinished(mailbox.close);
    await seller.put('/api/account/mail', mailbox.settings('https://stock.example.com'));
    const forgot = async (username) =>
      (await asVisitor(server, '/api/password-forgot', { username })).body;
    const reset = (link) =>
      asVisitor(server, '/api/password-reset', {
        token: link.hash.slice(1),
        password: NEW_PASSWORD,
      });

    expect(await forgot(seller.credentials.username)).toEqual(await forgot('nobody'));
    const stale = linkIn(await mailbox.next());
    expect(stale.origin).toBe('https://stock.example.com');
    server.clockOffsetMs = HOUR_MS + MINUTE_MS;
    expect((await reset(stale)).status).toBe(422);

    await forgot(seller.credentials.username);
    const link = linkIn(await mailbox.next());
    expect([(await reset(link)).status, (await reset(link)).status]).toEqual([200, 422]);
    expect((await seller.send('GET', '/api/auth')).status).toBe(401);
    expect((await logIn(server, seller, { password: NEW_PASSWORD })).status).toBe(200);
  });

  test("the link for a user of several accounts goes through the operator's mail, never one account's", async ({
    ownServer,
    onTestFinished,
  }) => {
    const [operators, owners] = [await openMailbox(), await openMailbox()];
    onTestFinished(() => Promise.all([operators.close(), owners.close()]));
    const server = await ownServer({
      publicUrl: 'https://host.example.com',
      operator: { mail: { url: operators.url, from: 'host@example.com' } },
    });
    const [user, other] = [await server.seller(), await server.seller()];
    const { path } = await other.post('/api/account/users', {
      email: 'guest@example.com',
      permissions: [],
    });
    await operators.next();
    await user.post('/api/invitations/join', { token: path.split('#')[1] });
    await user.put('/api/account/mail', owners.settings('https://stock.example.com'));

    await asVisitor(server, '/api/password-forgot', { username: user.credentials.username });
    expect(linkIn(await operators.next()).origin).toBe('https://host.example.com');
    expect(owners.received).toEqual([]);
  });

  test('the command line resets it, and on request clears two-factor', async ({
    server,
    seller,
  }) => {
    await switchOnTwoFactor(server, seller);
    const reset = (username, ...flags) =>
      packhouse(server.place, ['user', 'reset-password', '--username', username, ...flags], {
        PACKHOUSE_PASSWORD: NEW_PASSWORD,
      });

    expect(await reset('nobody')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No user has the login ID nobody'),
    });
    expect((await reset(seller.credentials.username, '--clear-2fa')).status).toBe(0);
    expect((await logIn(server, seller, { password: NEW_PASSWORD })).body.success).toBe(true);
  });
});

test('sign-up works only when the operator has opened it', async ({ server, ownServer }) => {
  const account = {
    name: 'New',
    username: 'newcomer',
    email: 'new@example.com',
    password: PASSWORD,
  };
  expect((await asVisitor(server, '/api/sign-up', account)).status).toBe(403);
  const open = await ownServer({ operator: { openSignUp: true } });
  expect((await asVisitor(open, '/api/sign-up', account)).body.account).toMatchObject({
    name: 'New',
    role: 'owner',
  });
});

test('junk in place of a passkey is refused', async ({ server }) => {
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64');
  const forged = encode({
    id: 'abcd',
    response: { clientDataJSON: encode({ challenge: 'guess' }) },
  });
  const statuses = [];
  for (const payload of ['!', encode(null), forged])
    statuses.push((await asVisitor(server, '/api/passkey-login', { payload })).status);
  expect(statuses).toEqual([422, 422, 401]);
});

describe('access tokens', () => {
  const withToken = (server, tokenStr) => (method, path, body?) =>
    new Seller(server.url).send(method, path, body, { authorization: `Bearer ${tokenStr}` });

  test("one is shown once, stored hashed, limited to its user's permissions, and revocable", async ({
    server,
    seller,
  }) => {
    const user = await server.colleague(seller, ['ProductView', 'ProductCreate']);
    const { token, tokenStr } = await user.post('/api/access-tokens', { name: 'Script' });
    const script = withToken(server, tokenStr);

    expect((await script('POST', '/api/products', { sku: 'A', title: 'A' })).status).toBe(200);
    expect((await script('GET', '/api/orders')).status).toBe(403);
    expect((await script('POST', '/api/access-tokens', { name: 'Another' })).status).toBe(403);
    const listed = await user.get('/api/access-tokens');
    expect(listed.tokens).toMatchObject([{ name: 'Script', last_used_at: expect.any(String) }]);
    expect(
      JSON.stringify([listed, await server.db.selectFrom('access_tokens').selectAll().execute()]),
    ).not.toContain(tokenStr);

    await user.ok('DELETE', `/api/access-tokens/${token.id}`);
    expect((await script('GET', '/api/products')).status).toBe(401);
  });

  test('one for the time logger reaches nothing else', async ({ server, seller }) => {
    const { tokenStr } = await seller.post('/api/access-tokens', {
      name: 'Phone',
      scope: 'time-logger',
    });
    expect((await withToken(server, tokenStr)('GET', '/api/auth')).status).toBe(403);
  });
});
