import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { sell, test } from '../support/api-test.ts';
import { logoForm } from '../support/images.ts';
import { linkIn, openMailbox } from '../support/mailbox.ts';
import { Seller } from '../support/seller.ts';
import { PASSWORD } from '../support/server.ts';

const USERS = '/api/account/users';
const BATCH = '/api/configurations/batch';
const pathOf = (user) => `${USERS}/${user.identity.user.uuid}`;
const auditOf = async (seller, query = '') =>
  (await seller.get(`/api/account/audit${query}`)).entries.data.reverse();

async function accept(server, path, username) {
  const guest = new Seller(server.url);
  await guest.get('/api/csrf-refresh');
  return guest.send('POST', '/api/invitations/accept', {
    token: path.split('#')[1],
    username,
    password: PASSWORD,
  });
}

async function withMail(seller, onTestFinished) {
  const mailbox = await openMailbox();
  onTestFinished(mailbox.close);
  await seller.put('/api/account/mail', mailbox.settings('https://stock.example.com'));
  return mailbox;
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

describe('settings', () => {
  test('a batch is saved whole or not at all, and deleting a setting restores its default', async ({
    seller,
  }) => {
    const refused = await seller.send('POST', BATCH, {
      packing_footer: 'Thanks',
      timezone: 'Mars/Olympus',
      colour: 'red',
    });
    expect(Object.keys(refused.body.errors)).toEqual(['timezone', 'colour']);
    expect((await seller.pull()).config).toMatchObject({
      packing_footer: '',
      timezone: 'US/Eastern',
    });

    expect(
      (await seller.post('/api/configurations', { name: 'get_missing_orders_hour', payload: 2 }))
        .config,
    ).toBe(2);
    expect(
      (await seller.ok('DELETE', '/api/configurations/get_missing_orders_hour')).configs
        .get_missing_orders_hour,
    ).toBe(5);
  });

  test('each setting needs its own permission, and constants and billing are not for everyone', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, { VAR_MARGIN: '1.8', billing_address: { name: 'Private' } });
    const user = await server.colleague(seller, ['OrderConfig']);
    const statuses = [];
    for (const body of [
      { packing_sort: 'sku' },
      { enable_bundles: false },
      { VAR_MARGIN: 2 },
      { forward_orders: true },
    ])
      statuses.push((await user.send('POST', BATCH, body)).status);

    expect(statuses).toEqual([200, 403, 403, 403]);
    expect(
      JSON.stringify([await user.pull(), await user.get('/api/configurations/basic')]),
    ).not.toMatch(/VAR_MARGIN|Private/);
  });

  test('a cost field is hidden from a user without CostView, and survives their saving the list', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, {
      custom_calc_fields: [{ form_id: 'landed', cost: true, default: '7.77' }],
    });
    const user = await server.colleague(seller, ['CalculatorConfig']);

    expect(
      JSON.stringify(await user.post(BATCH, { custom_calc_fields: [{ form_id: 'minutes' }] })),
    ).not.toContain('7.77');
    expect((await seller.pull()).config.custom_calc_fields.map(({ form_id }) => form_id)).toEqual([
      'minutes',
      'landed',
    ]);
  });

  test.for([BATCH, '/api/product-csv-update'])(
    'a broken multipart body for %s is refused',
    async (path, { seller }) => {
      for (const type of ['multipart/form-data', 'multipart/form-data; boundary=x']) {
        const headers = { 'content-type': type, 'x-csrf-token': seller.csrfToken };
        const body =
          '--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\nSKU';
        expect((await seller.fetch(path, { method: 'POST', headers, body })).status).toBe(422);
      }
    },
  );

  test('errors in constants come back under formId.field', async ({ seller }) => {
    const save = (constants, remove = []) =>
      seller.send('POST', '/api/constants/batch', { constants, delete: remove });
    const bad = await save([
      { formId: 'a', name: 'fee', value: 1 },
      { formId: 'b', name: 'VAR_FEE', value: 'ten' },
    ]);
    expect(Object.keys(bad.body.errors)).toEqual(['a.name', 'b.value']);

    await save([{ formId: 'a', name: 'VAR_OLD', value: 1 }]);
    expect(
      (await save([{ formId: 'a', name: 'VAR_FEE', value: 0.15 }], ['VAR_OLD'])).body,
    ).toMatchObject({
      message: 'Successfully updated the constant values.',
      configs: { VAR_FEE: '0.15' },
      delete: ['VAR_OLD'],
    });
  });

  test('a logo must be a small image, whatever it is called', async ({ seller }) => {
    for (const content of [Buffer.from('<svg onload="alert(1)"/>'), Buffer.alloc(2 ** 21)]) {
      expect((await seller.send('POST', BATCH, logoForm(content))).body.errors).toHaveProperty(
        'packing_logo',
      );
    }
    const { configs } = await seller.post(BATCH, logoForm());
    expect(
      (await seller.fetch(`/api/logos/${configs.packing_logo}`)).headers.get('content-type'),
    ).toBe('image/png');
  });

  test('the after-wait status, packs and exact-match linking follow their settings', async ({
    server,
    seller,
  }) => {
    await seller.post(BATCH, {
      after_wait_status: OrderStatus.Check,
      enable_bundles: false,
      insert_exact_match: false,
    });
    const mug = await seller.addProduct('MUG', 5);
    const order = await seller.addOrder(mug);
    await seller.mark(order, OrderStatus.Waiting);
    const release = async () => (await seller.post(`/api/orders/${order.id}/release`)).order.status;

    expect([await release(), await release()]).toEqual([OrderStatus.Check, OrderStatus.Ready]);
    await expect(seller.addPack('PAIR', [[mug, 2]])).rejects.toThrow('Packs are switched off');
    expect(
      (await seller.channel(await seller.connect(await server.storefront([mug])))).listings,
    ).toMatchObject({ linked: 0, unlinked: 1 });
  });

  test('tags move, but not into themselves, and are deleted with or without those inside', async ({
    seller,
  }) => {
    const add = async (name, parent) =>
      (await seller.post('/api/tags', { name, parent_id: parent?.id })).tag;
    const top = await add('Top');
    const middle = await add('Middle', top);
    const leaf = await add('Leaf', middle);

    expect(
      (await seller.send('PUT', `/api/tags/${top.id}`, { parent_id: leaf.id })).body.errors,
    ).toHaveProperty('parent_id');
    await seller.ok('DELETE', `/api/tags/${middle.id}?mode=moveChildren`);
    expect((await seller.ok('DELETE', `/api/tags/${top.id}?mode=recursive`)).ids).toEqual([
      top.id,
      leaf.id,
    ]);
  });
});

describe('mail and notices', () => {
  test("the test message reports the mail server's own reason, and the password never comes back", async ({
    seller,
    onTestFinished,
  }) => {
    const mailbox = await withMail(seller, onTestFinished);
    const { mail } = await seller.get('/api/account/mail');
    expect(mail).not.toHaveProperty('password');

    await seller.put('/api/account/mail', mail);
    await seller.post('/api/account/mail/test');
    expect((await mailbox.next()).subject).toBe('Packhouse test message');
    await seller.put('/api/account/mail', { ...mail, password: 'wrong' });
    expect((await seller.send('POST', '/api/account/mail/test')).body.message).toContain(
      'Wrong password',
    );
  });

  test("an account's mail server at a private address is refused", async ({
    ownServer,
    onTestFinished,
  }) => {
    const server = await ownServer({
      operator: { allowPrivateStores: false },
      resolver: () => Promise.resolve(['127.0.0.1']),
    });
    const seller = await server.seller();
    const mailbox = await withMail(seller, onTestFinished);
    for (const host of ['127.0.0.1', 'mail.example']) {
      await seller.put('/api/account/mail', { ...mailbox.settings(server.url), host });
      expect((await seller.send('POST', '/api/account/mail/test')).body.message).toContain(
        `${host} is a private address`,
      );
    }
    expect(mailbox.received).toEqual([]);
  });

  test('new orders and channel problems are forwarded, as plain text that adds no header', async ({
    server,
    seller,
    onTestFinished,
  }) => {
    const mailbox = await withMail(seller, onTestFinished);
    await seller.post(BATCH, {
      notification_addresses: ['desk@example.com'],
      forward_orders: true,
      forward_others: true,
    });
    const mug = await seller.addProduct('MUG', 5, { title: '<b>Mug</b>' });
    const store = await server.storefront([mug]);
    await seller.connect(store);

    sell(store, mug, 2, { number: '7\r\nBcc: spy@example.com' });
    const mail = await mailbox.next();
    expect(mail).toMatchObject({
      to: ['desk@example.com'],
      html: false,
      text: expect.stringContaining('2 × <b>Mug</b> (MUG)'),
    });
    expect([mail.headers.has('bcc'), mail.text.includes('Avery')]).toEqual([false, false]);

    store.outage = 503;
    await seller.post('/api/orders');
    expect((await mailbox.next()).subject).toBe('Web store has a problem');
    const [notice] = (await seller.get('/api/notifications')).messages;
    expect(notice.payload.data).toMatchObject({
      type: 'danger',
      message: expect.stringContaining('Down for maintenance'),
    });
    expect(
      (
        await (
          await server.colleague(seller, ['OrderView'])
        ).send('DELETE', `/api/notifications/${notice.id}`)
      ).status,
    ).toBe(404);
  });
});

test('the audit log says who changed permissions, settings, channels and prices, and holds no secret', async ({
  server,
  seller,
}) => {
  const user = await server.colleague(seller, ['PriceEdit'], { first_name: 'Ada' });
  const mug = await seller.addProduct('MUG');
  const store = await server.storefront();
  const channel = await seller.connect(store);
  await seller.put(`/api/channels/${channel.id}`, {
    buffer: 2,
    settings: { accessToken: store.settings.accessToken },
  });
  await user.put(`/api/products/${mug.id}`, { price: 12 });
  await seller.post(BATCH, { packing_sort: 'sku' });
  await seller.put(`${pathOf(user)}/permissions`, { permissions: ['OrderView'] });

  const owner = seller.credentials.username;
  expect(
    (await auditOf(seller)).map(
      ({ author, subject, summary }) => `${author} | ${subject} | ${summary}`,
    ),
  ).toEqual([
    `${owner} | Web store | Connected (Oblivia)`,
    `${owner} | Web store | Units to keep back: 0 → 2. Connection: accessToken changed`,
    'Ada | MUG | Price: 10.00 → 12.00',
    `${owner} | packing_sort | Value: location → sku`,
    `${owner} | Ada | Granted OrderView. Revoked PriceEdit`,
  ]);
  expect(await auditOf(seller, '?area=prices')).toHaveLength(1);
});

test("usage counts an order in the month of the account's time zone", async ({ seller }) => {
  const now = new Date();
  const lastMonth = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - 1, 1, 2));
  await seller.addOrder(await seller.addProduct('MUG', 5), 1, {
    created_at: lastMonth.toISOString(),
  });
  const monthOfOrder = async () =>
    (await seller.get('/api/account/usage')).months.find(({ orders }) => orders === 1).month;

  expect((await monthOfOrder()) < lastMonth.toISOString().slice(0, 7)).toBe(true);
  await seller.post(BATCH, { timezone: 'Europe/Berlin' });
  expect(await monthOfOrder()).toBe(lastMonth.toISOString().slice(0, 7));
});
