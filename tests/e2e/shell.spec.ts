import { systemActor, write } from '../../src/server/context.ts';
import { createTask, saveTask } from '../../src/server/features/tasks/commands.ts';
import { scriptKilobytes } from '../support/script-size.ts';
import { expect, ordersToPack, SIZES, test } from './fixtures.ts';

test.use(SIZES.desktop);

test('Ctrl+K finds a product, an order and a screen, offline @installed', async ({
  app,
  page,
  network,
  seller,
}) => {
  await ordersToPack(seller, 2);
  await seller.addProduct('LAMP-9', 1, { title: 'Brass lamp', barcodes: ['0412345'] });
  await app.logIn(seller);
  await app.installed();
  network.down = true;

  for (const [text, heading] of [
    ['0412345', 'Brass lamp'],
    ['a2', 'Order A2'],
    ['order sett', 'Order Settings'],
    ['pick list', 'Pick List'],
  ]) {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox', { name: /^Find/ }).fill(text);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: heading, level: 1 })).toBeVisible();
    await expect(page.getByRole('main')).toBeFocused();
  }
});

test('Ctrl+K finds an order that is too old for the device on the server', async ({
  app,
  page,
  seller,
  server,
}) => {
  const { orders } = await ordersToPack(seller, 1);
  await seller.mark(orders[0], 3);
  await server.db.updateTable('orders').set({ closed_at: '2020-01-01T00:00:00.000Z' }).execute();
  await app.logIn(seller);
  expect((await app.stored(seller)).orders).toEqual([]);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: /^Find/ }).fill('A1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Order A1', level: 1 })).toBeVisible();
});

test('markup in a title, a note or a message stays inert, under a strict policy', async ({
  app,
  page,
  seller,
  server,
}) => {
  const attack = '<img src=x onerror="globalThis.hacked = true">';
  const product = await seller.addProduct('MUG', 5, { title: attack });
  const order = await seller.addOrder(product);
  await app.logIn(seller, `/orders/${order.id}`);
  await app.fill({ Note: attack });
  await app.button('Add note').click();
  await expect(page.getByRole('main').getByText(attack)).toHaveCount(2);

  // Stored as it stands, as if the server's own escaping had failed.
  const { accountId, userId } = seller.ids;
  const html = `<b>Bold</b>${attack}<a href="javascript:hacked=true">link</a>`;
  await server.db
    .insertInto('notifications')
    .values({
      account_id: accountId,
      user_id: userId,
      type: 'info',
      title: 'Hello',
      html,
      created_at: order.created_at,
    })
    .execute();
  server.services.events.publish(accountId, { type: 'interface-message' });
  const message = page.getByRole('status').filter({ hasText: 'Hello' });
  await expect(message.locator('b')).toHaveText('Bold');
  await expect(message).toContainText(/\d+ s/);
  await expect(page.locator('img[src=x], a[href^=javascript]')).toHaveCount(0);
  expect(await page.evaluate(() => globalThis.hacked)).toBeUndefined();

  await app.button('Dismiss message').click();
  await app.button('Notifications: 1').click();
  await app.button('Dismiss: Hello').click();
  await expect(page.getByText('Nothing new.')).toBeVisible();
  const policy = (await page.reload()).headers()['content-security-policy'];
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain('unsafe');
});

test('the quick view opens at its place, is dragged, stays across screens, and reports a blocked tab', async ({
  app,
  page,
  seller,
}) => {
  await ordersToPack(seller, 2);
  await app.logIn(seller, '/orders/ready');
  await app.button('Quick view: A2').press('ArrowUp');
  await expect(app.button('Quick view: A1')).toBeFocused();
  await app.button('Quick view: A1').click();
  const popup = page.getByRole('complementary', { name: 'Quick view' });
  await expect(popup).toContainText('Title of MUG');
  expect(await popup.boundingBox()).toMatchObject({ x: 100, y: 50, width: 450 });

  await page.mouse.move(200, 70);
  await page.mouse.down();
  await page.mouse.move(700, 470, { steps: 4 });
  await page.mouse.up();
  await page.getByRole('link', { name: 'A1', exact: true }).click();
  await app.button('Quick view: Title of MUG').click();
  await expect(popup).toContainText('On hand');
  expect(await popup.boundingBox()).toMatchObject({ x: 600, y: 450, width: 400 });

  await page.evaluate(() => (window.open = () => null));
  await app.button('Open in a new tab').click();
  await expect(page.getByRole('alert')).toContainText(
    'The PopUp/Tab/Window did not open. You probably have PopUp blocker enabled...',
  );
  await expect(page.getByRole('alert').getByRole('link')).toHaveAttribute(
    'href',
    /^\/products\/\d+$/,
  );
});

test('"Back to" returns with the filters, and is wiped after moving to another section', async ({
  app,
  page,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller, '/orders/ready?show=ready');
  const back = app.button('Back to Ready to Ship');
  await page.getByRole('link', { name: 'A1' }).click();
  await back.click();
  await expect(page).toHaveURL(/show=ready/);
  await expect(back).toBeHidden();

  await page.getByRole('link', { name: 'A1' }).click();
  await expect(back).toBeVisible();
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(back).toBeHidden();
});

test('leaving unsaved edits asks first', async ({ app, page, seller }) => {
  await app.logIn(seller, '/account/company');
  await app.fill({ 'Business name': 'Half typed' });
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await app.button('Keep editing').click();
  await expect(page.getByLabel('Business name')).toHaveValue('Half typed');
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await app.button('Leave').click();
  await expect(page).toHaveTitle('Dashboard · Packhouse');
});

test('dev mode, dark mode and the collapsed navigation are kept, and the messenger closes and opens', async ({
  app,
  page,
  network,
  seller,
}) => {
  await app.logIn(seller);
  await app.button('Collapse navigation').click();
  await app.button('Dark mode').click();
  await app.chooseFromUserMenu('About');
  await page.getByText('Dev mode').click();
  await expect(page.getByRole('dialog')).toContainText('ReportConfig');

  await app.goTo('/');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(app.button('Expand navigation')).toBeAttached();
  const controls = app.card('Development Controls').getByRole('definition');
  await expect(controls).toHaveText(['Up', /^[\da-f-]{36}$/]);
  await app.button('Close').click();
  await expect(controls).toHaveText(['Down', 'None']);
  await expect.poll(() => network.openStreams).toBe(0);
  await app.button('Open').click();
  await expect(controls.first()).toHaveText('Up');
});

test("the tasks menu follows a job's progress", async ({ app, seller, server }) => {
  await app.logIn(seller);
  const asSeller = (work) =>
    write(
      server.services,
      { ...systemActor(seller.ids.accountId), userId: seller.ids.userId },
      work,
    );
  const { id } = await asSeller((ctx) => createTask(ctx, 'product-import'));
  await asSeller((ctx) => saveTask(ctx, id, { done: 200, total: 500 }));

  await expect(app.sync).toContainText('1 task running');
  await app.sync.click();
  await expect(app.card('Tasks')).toContainText('200 of 500');
  await asSeller((ctx) => saveTask(ctx, id, { status: 'done' }));
  await expect(app.card('Tasks')).toContainText('Done');
});

test("the user menu links to channels, and installs by the browser's prompt or explains how", async ({
  app,
  page,
  seller,
  server,
}) => {
  await seller.connect(await server.storefront());
  await app.logIn(seller);
  await app.chooseFromUserMenu('Web store');
  await expect(page.getByRole('heading', { name: 'Web store' })).toBeVisible();

  await page.evaluate(() =>
    dispatchEvent(
      Object.assign(new Event('beforeinstallprompt'), {
        prompt: async () => (globalThis.prompted = true),
      }),
    ),
  );
  await app.chooseFromUserMenu('Install the app');
  expect(await page.evaluate(() => globalThis.prompted)).toBe(true);
  await app.chooseFromUserMenu('Install the app');
  await expect(page.getByRole('dialog')).toContainText('Add to Home Screen');
});

test('an unknown address is Page Not Found, and a bare failure gets its fallback message', async ({
  app,
  page,
  network,
  seller,
}) => {
  await app.open('/nowhere');
  await expect(
    page.getByText("Sorry, we couldn't find the page you're looking for."),
  ).toBeVisible();
  await page.getByRole('link', { name: 'Login' }).click();
  network.onNext('/api/login', (call) => call.answer(500));
  await app.submitLogin(seller);
  await expect(page.getByRole('alert')).toHaveText('Unknown error while attempting to log in.');

  await app.logIn(seller);
  await app.open('/nowhere');
  await expect(page.getByRole('link', { name: 'Dashboard' })).toBeVisible();
});

test('the first screen stays within its budget of JavaScript', async ({ page, server }) => {
  await server.seller();
  expect(await scriptKilobytes(page, `${server.url}/login`)).toBeLessThan(300);
  expect(await scriptKilobytes(page, `${server.url}/time-logger`)).toBeLessThan(150);
});
