import { describe, expect } from 'vitest';
import { DAY_MS } from '../../src/domain/time.ts';
import { pathOf, USERS, withMail } from '../support/account.ts';
import { test } from '../support/api-test.ts';
import { linkIn } from '../support/mailbox.ts';
import { Seller } from '../support/seller.ts';
import { PASSWORD } from '../support/server.ts';

async function accept(server, path, username) {
  const guest = new Seller(server.url);
  await guest.get('/api/csrf-refresh');
  return guest.send('POST', '/api/invitations/accept', {
    token: path.split('#')[1],
    username,
    password: PASSWORD,
  });
}

describe('users', () => {
  test('a mailed invitation works once, with its permissions, and not after seven days', async ({
    server,
    seller,
    onTestFinished,
  }) => {
    const mailbox = await withMail(seller, onTestFinished);
    const { user } = await seller.post(USERS, {
      email: 'ada@example.com',
      permissions: ['OrderView'],
    });
    const mail = await mailbox.next();
    expect([user.hasUsername, mail.to]).toEqual([false, ['ada@example.com']]);

    expect((await accept(server, linkIn(mail).href, 'ada')).body.account).toMatchObject({
      role: 'user',
      permissions: ['OrderView'],
    });
    expect((await accept(server, linkIn(mail).href, 'ada2')).status).toBe(404);
    const { path } = await seller.post(USERS, { email: 'late@example.com', permissions: [] });
    await mailbox.next();
    server.clockOffsetMs = 8 * DAY_MS;
    expect((await accept(server, path, 'late')).status).toBe(404);
  });

  test('a user of two accounts chooses one after logging in', async ({ server, seller }) => {
    const guest = await server.seller();
    const { path } = await seller.post(USERS, {
      email: 'any@example.com',
      permissions: ['ProductView'],
    });
    await guest.post('/api/invitations/join', { token: path.split('#')[1] });
    await seller.addProduct('MUG');

    await guest.logIn(guest.credentials);
    expect(guest.identity).toMatchObject({ account: null, accounts: { length: 2 } });
    expect((await guest.send('GET', '/api/products')).status).toBe(409);
    expect(
      (await guest.put('/api/set-account', { uuid: seller.identity.account.uuid })).account.role,
    ).toBe('user');
    expect((await guest.get('/api/products')).products.data).toMatchObject([{ sku: 'MUG' }]);
  });

  test('nobody grants or takes away what they lack, and only owners touch owners', async ({
    server,
    seller,
  }) => {
    const own = ['UserCreate', 'UserEdit', 'UserDelete', 'OrderView'];
    const [manager, buyer] = [
      await server.colleague(seller, own),
      await server.colleague(seller, ['CostView']),
    ];
    const attempts = [
      ['PUT', `${pathOf(manager)}/permissions`, { permissions: [...own, 'CostView'] }],
      ['PUT', `${pathOf(manager)}/permissions`, { permissions: own, role: 'owner' }],
      ['PUT', `${pathOf(buyer)}/permissions`, { permissions: [] }],
      ['POST', USERS, { email: 'x@example.com', permissions: ['PiiView'] }],
      ['DELETE', pathOf(seller)],
    ];
    for (const attempt of attempts) expect((await manager.send(...attempt)).status).toBe(403);
    expect(
      (
        await manager.put(`${pathOf(buyer)}/permissions`, {
          permissions: ['CostView', 'OrderView'],
        })
      ).user.permissions,
    ).toEqual(['CostView', 'OrderView']);
  });

  test("an invitation is never raised above its author, and a script's token invites nobody", async ({
    server,
    seller,
  }) => {
    const author = await server.colleague(seller, ['UserCreate']);
    const { user } = await author.post(USERS, { email: 'kept-link@example.com', permissions: [] });
    expect(
      (
        await seller.send('PUT', `${USERS}/${user.uuid}/permissions`, {
          role: 'owner',
          permissions: [],
        })
      ).status,
    ).toBe(403);

    const authorization = `Bearer ${(await seller.post('/api/access-tokens', { name: 'Script' })).tokenStr}`;
    expect(
      (
        await seller.send(
          'POST',
          USERS,
          { email: 'x@example.com', permissions: [] },
          { authorization },
        )
      ).status,
    ).toBe(403);
  });

  test('an account always keeps an owner', async ({ server, seller }) => {
    const demote = () =>
      seller.send('PUT', `${pathOf(seller)}/permissions`, { role: 'user', permissions: [] });
    await seller.post(USERS, { email: 'not-yet@example.com', role: 'owner', permissions: [] });
    expect([
      (await demote()).body.code,
      (await seller.send('DELETE', pathOf(seller))).body.code,
    ]).toEqual(['last_owner', 'last_owner']);

    await server.colleague(seller, [], { role: 'owner' });
    expect((await demote()).status).toBe(200);
  });

  test('removing a user ends their sign-ins, tokens and invitations', async ({
    server,
    seller,
  }) => {
    const user = await server.colleague(seller, ['UserCreate']);
    const { tokenStr } = await user.post('/api/access-tokens', { name: 'Script' });
    const { path } = await user.post(USERS, {
      email: 'back-door@example.com',
      permissions: ['UserCreate'],
    });
    await seller.ok('DELETE', pathOf(user));

    const answers = [
      await user.send('GET', '/api/auth'),
      await user.send('GET', '/api/auth', undefined, { authorization: `Bearer ${tokenStr}` }),
      await accept(server, path, 'back'),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 404]);
  });
});
