import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { expect, ordersToPack, statusesOf, test } from './fixtures.ts';

const { Ready, Packed } = OrderStatus;
const PACKER = ['OrderView', 'ProductView'];

test("O6: unsent changes survive an expired sign-in, and only their own user's sends them", async ({
  app,
  page,
  network,
  seller,
  server,
}) => {
  await ordersToPack(seller, 3);
  const [ada, bo] = [
    await server.colleague(seller, PACKER, { first_name: 'Ada' }),
    await server.colleague(seller, PACKER),
  ];
  await app.logIn(ada, '/orders/ready');
  network.down = true;
  await app.pack('A1', 'A2', 'A3');
  await server.endSignIns(ada);
  network.down = false;
  await expect(page.getByText('Your login has ended.')).toBeVisible({ timeout: 70_000 });

  await app.submitLogin(bo);
  await app.expectSync('Online');
  await expect(
    page.getByRole('status').filter({ hasText: 'Ada has unsent changes' }),
  ).toContainText('Order A1, Order A2, Order A3');
  expect(await statusesOf(seller)).toEqual([Ready, Ready, Ready]);
  expect(await app.stored(ada)).toMatchObject({
    orders: [],
    productChunks: [],
    outbox: { length: 3 },
  });

  await app.chooseFromUserMenu('Log Out');
  await app.submitLogin(ada);
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Packed, Packed]);
});

test('logging out offline warns, clears the mirror, keeps the outbox, and is completed first', async ({
  app,
  page,
  network,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller, '/orders/ready');
  await app.installed();
  network.down = true;
  await app.pack('A1');

  await app.chooseFromUserMenu('Log Out');
  await expect(page.getByRole('dialog')).toContainText('1 change not sent yet');
  await app.button('Log out anyway').click();
  await expect(page.getByText('You have successfully logged out.')).toBeVisible();
  expect(await app.stored(seller)).toMatchObject({
    orders: [],
    productChunks: [],
    firstScreens: [],
    outbox: { length: 1 },
  });

  await page.goto('about:blank');
  network.log.length = 0;
  network.down = false;
  await app.open('/orders/ready');
  await expect(app.button('Log In')).toBeVisible();
  expect(network.log.find((line) => line.includes('/api/'))).toBe('GET /api/logout 200');
  expect(await statusesOf(seller)).toEqual([Ready]);
});

test('an owner reviews and discards what a colleague left unsent', async ({
  app,
  page,
  network,
  seller,
  server,
}) => {
  await ordersToPack(seller, 1);
  const ada = await server.colleague(seller, PACKER, { first_name: 'Ada' });
  await app.logIn(ada, '/orders/ready');
  network.intercept = (call) => (call.path === '/api/sync/push' ? call.cut() : call.forward());
  await app.pack('A1');
  const { path } = await seller.post('/api/account/users', {
    email: 'bo@example.com',
    permissions: PACKER,
  });
  await app.open(path);
  await app.button('That is not me').click();
  await expect(page.getByRole('dialog')).toContainText('1 change not sent yet');
  await app.button('Log out anyway').click();
  await app.button('I already have a login').waitFor();
  await app.logInByForm(seller);

  await app.button('Review').click();
  await expect(page.getByText('Order A1: Mark Packed.')).toBeVisible();
  await app.button('Discard changes').click();
  await expect(page.getByText('Ada has unsent changes')).toBeHidden();
  expect((await app.stored(ada)).outbox).toEqual([]);
});

test('a logout in one tab closes the others, also with a form half filled in', async ({
  app,
  newTab,
  seller,
}) => {
  await app.logIn(seller);
  const second = await newTab();
  await second.goTo('/products/create');
  await second.fill({ SKU: 'MUG' });
  await app.chooseFromUserMenu('Log Out');
  await expect(second.button('Log In')).toBeVisible();
});

test('offline, the last confirmed sign-in holds for seven days and no longer', async ({
  app,
  context,
  network,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller);
  await app.installed();
  network.down = true;

  await context.clock.setSystemTime(Date.now() + 6 * DAY_MS);
  await app.open('/orders/ready');
  await expect(app.row('A1')).toBeVisible();
  await context.clock.setSystemTime(Date.now() + 8 * DAY_MS);
  await app.open('/orders/ready');
  await expect(app.button('Log In')).toBeVisible();
});

test('with an empty mirror and no network the app says so, and never "no orders"', async ({
  app,
  page,
  network,
  seller,
}) => {
  network.intercept = (call) => (call.path === '/api/sync/pull' ? call.cut() : call.forward());
  await app.open('/login');
  await app.submitLogin(seller);
  await app.expectSync('Offline');
  await app.open('/orders/ready');

  await expect(page.getByRole('heading', { name: 'Orders not downloaded yet' })).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Views' })).not.toContainText('0');
});
