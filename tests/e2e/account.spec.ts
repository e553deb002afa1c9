import { readFileSync } from 'node:fs';
import { PNG_FILE } from '../support/images.ts';
import { PASSWORD } from '../support/server.ts';
import { expect, test } from './fixtures.ts';

const configOf = async (seller) => (await seller.get('/api/configurations')).configs;

async function save(app, title) {
  await app.card(title).getByRole('button', { name: 'Save', exact: true }).click();
  await expect(app.card(title).getByText('Unsaved changes')).toBeHidden();
}

test("an owner invites a packer by link, who joins and gets only a packer's screens", async ({
  app,
  page,
  seller,
}) => {
  await app.logIn(seller, '/account/users');
  await app.button('Invite user').click();
  await expect(page.getByRole('checkbox')).toHaveCount(49);
  await app.fill({ 'E-mail': 'ada@example.com', 'First name': 'Ada' });
  await app.button('Packer').click();
  await app.button('Invite').click();
  const link = await page.getByLabel('Invitation link').textContent();
  await app.button('Done').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'ada@' })).toContainText(
    'PackerInvited',
  );

  await app.chooseFromUserMenu('Log Out');
  await expect(app.button('Log In')).toBeVisible();
  await page.goto(link);
  await app.fill({ 'Login ID': 'ada', Password: PASSWORD });
  await app.button('Join').click();
  await expect(page.getByRole('heading', { name: 'Welcome, Ada' })).toBeVisible();

  const navigation = page.getByRole('navigation', { name: 'Main' });
  await navigation.getByRole('button', { name: 'Account' }).click();
  await navigation.getByRole('button', { name: 'Products' }).hover();
  await expect(navigation.getByRole('link')).toHaveText([
    'Dashboard',
    'Overview',
    'Ready to Ship',
    'Scan and Pack',
    'Pending',
    'Exceptions',
    'Order Search',
    'Customer Flags',
    'Overview',
    'All Products',
    'Groups',
    'Account Home',
    'My Profile',
    'Company',
    'Postage',
  ]);
  await navigation.getByRole('link', { name: 'Company' }).click();
  await expect(page.getByRole('main')).toContainText('United States');
  await expect(page.getByRole('main').getByRole('textbox')).toHaveCount(0);
  await app.open('/account/billing');
  await expect(page.getByText("You don't have access to this screen")).toBeVisible();
});

test('an owner changes permissions and removes a user, and the audit log shows both', async ({
  app,
  page,
  seller,
  server,
}) => {
  const ada = await server.colleague(seller, ['OrderView'], { first_name: 'Ada' });
  await app.logIn(seller, '/account/users');
  await app.button('Permissions of Ada').click();
  await page.getByText('See costs').click();
  await app.button('Save').click();
  await expect
    .poll(async () => (await ada.get('/api/auth')).account.permissions)
    .toEqual(['CostView', 'OrderView']);
  await app.button('Remove Ada').click();
  await app.button('Remove').click();
  await expect(app.button('Remove Ada')).toBeHidden();

  await app.open('/account/audit');
  await expect(page.getByRole('row')).toHaveText([
    /Change/,
    /Removed from the account/,
    /Granted CostView/,
  ]);
});

test('a user joins a second account, switches, and is asked to choose at the next login', async ({
  app,
  page,
  seller,
  server,
}) => {
  const other = await server.seller('Other Shop');
  await other.addProduct('THEIRS');
  const { path } = await other.post('/api/account/users', {
    email: 'x@example.com',
    permissions: ['ProductView'],
  });
  await app.logIn(seller);
  await app.open(path);
  await app.button(`Join as ${seller.credentials.username}`).click();
  await app.button('Open Other Shop').click();
  await expect(page.getByRole('banner')).toContainText('Other Shop');
  await app.open('/products/list');
  await expect(app.row('THEIRS')).toBeVisible();

  await app.chooseFromUserMenu('Log Out');
  await app.submitLogin(seller);
  await expect(page).toHaveURL(/account-select/);
  await app.open('/orders/ready');
  await expect(page.getByRole('heading', { name: 'Choose an account' })).toBeVisible();
});

test('a cost and an address reach no response, event or table of a user who loses the permissions', async ({
  app,
  page,
  context,
  seller,
  server,
}) => {
  const secrets = /31\.337|Secretgasse/;
  const mug = await seller.addProduct('MUG', 5, { cost: '31.337' });
  const order = await seller.addOrder(mug, 1, { shippingAddress: { address: 'Secretgasse 1' } });
  const ada = await server.colleague(seller, ['ProductView', 'OrderView', 'CostView', 'PiiView']);
  await app.logIn(ada, `/orders/${order.id}`);
  await expect(page.getByText('Secretgasse 1')).toBeVisible();
  await expect
    .poll(async () => JSON.stringify((await app.stored(ada)).firstScreens))
    .toMatch(secrets);

  await seller.put(`/api/account/users/${ada.identity.user.uuid}/permissions`, {
    permissions: ['ProductView', 'OrderView'],
  });
  await expect(page.getByText('Buyer hidden')).toBeVisible();
  expect(JSON.stringify(await app.stored(ada))).not.toMatch(secrets);

  const received = [];
  context.on(
    'response',
    (response) =>
      /\/api\/(?!sse)/.test(response.url()) &&
      response.text().then(
        (text) => received.push(text),
        () => undefined,
      ),
  );
  const stream = await ada.fetch('/api/sse-messenger');
  await seller.put(`/api/products/${mug.id}`, { title: 'Renamed' });
  await seller.addOrder(mug, 1, { shippingAddress: { address: 'Secretgasse 2' } });
  await app.goTo(`/products/${mug.id}`);
  await expect(page.getByRole('heading', { name: 'Renamed' })).toBeVisible();
  await expect(page.getByLabel('Cost', { exact: true })).toBeHidden();

  const direct = [await ada.get('/api/products'), await ada.orders(), await ada.pull()];
  await ada.get('/api/logout');
  const everything = JSON.stringify([received, direct, await stream.text(), await app.stored(ada)]);
  expect(everything).toContain('order-new');
  expect(everything).not.toMatch(secrets);
});

test('company, billing and notification settings are saved, and usage exports', async ({
  app,
  page,
  seller,
}) => {
  await app.logIn(seller, '/account/company');
  await app.fill({ 'Business name': 'Loom & Co' });
  await save(app, 'Name');
  await expect(page.getByRole('banner')).toContainText('Loom & Co');
  await page.getByLabel('Currency', { exact: true }).selectOption('CAD');
  await page.getByLabel('Home country').selectOption('Canada');
  await save(app, 'Country and currency');
  await page.getByLabel('State or province').selectOption('Ontario');
  await app.fill({ Phone: '4165550123', City: 'Toronto' });
  await save(app, 'Store address');

  await app.open('/account/billing');
  await app.fill({ Street: '1 Ledger Lane' });
  await save(app, 'Billing address');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    app.button('Export CSV').click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trimEnd()
      .split('\r\n'),
  ).toHaveLength(13);

  await app.open('/account/emails');
  await app.button('Add address').click();
  await app.fill({ 'Notification address': 'nope' });
  await page.getByText('Forward new orders').click();
  await page.getByText('Forward other notices').click();
  await app.button('Save').click();
  await expect(page.getByLabel('Notification address')).toHaveAccessibleDescription(
    /Give an e-mail address/,
  );
  await app.fill({ 'Notification address': 'desk@example.com' });
  await save(app, 'Notifications');

  expect(await configOf(seller)).toMatchObject({
    country: 'CAN',
    currency: 'CAD',
    store_address: { country: 'CAN', state: 'ON', phone: '(416) 555-0123' },
    billing_address: { address: '1 Ledger Lane' },
    notification_addresses: ['desk@example.com'],
    forward_orders: true,
    forward_others: true,
  });
});

test('product settings are saved from the screen', async ({ app, page, seller }) => {
  await app.logIn(seller, '/settings/products');
  for (const text of [
    'Link imported listings by SKU',
    'Allow packs',
    'Show locations on order lines',
  ])
    await page.getByText(text).click();
  await app.fill({ 'Group SKU pattern': '{base_sku}-G' });
  await save(app, 'Catalogue');

  await app.button('Add constant').click();
  await app.card('Constants').getByLabel('Name').fill('fee rate');
  await app.fill({ Value: '0.15' });
  const colleagues = { formId: '0', name: 'VAR_WAGE', value: '20' };
  await seller.post('/api/constants/batch', { constants: [colleagues] });
  await save(app, 'Constants');
  await expect(app.card('Constants').getByLabel('Name')).toHaveCount(2);
  await seller.post('/api/constants/batch', { delete: ['VAR_WAGE'] });
  await app.button('Add calculator field').click();
  await app.fill({ Label: 'Labor minutes', Default: '5' });
  await page.getByLabel('Decimals in costs').selectOption('2');
  await save(app, 'Calculator fields');
  await app.button('Add product field').click();
  await app.card('Product fields').getByLabel('Label').fill('Origin');
  await seller.post('/api/configurations/batch', { custom_product_fields: [{ form_id: 'hue' }] });
  await expect(app.button('Keep mine')).toBeVisible();
  await app.card('Product fields').getByRole('button', { name: 'Save' }).click();
  await expect(app.card('Product fields').getByRole('alert')).toContainText('nothing was saved');
  await app.button('Keep mine').click();
  await expect(page.getByText('nothing was saved')).toBeHidden();
  await save(app, 'Product fields');
  await app.card('Product fields').getByLabel('Label').fill('Origins');
  await expect(app.card('Product fields').getByLabel('Name in formulas')).toHaveValue('origin');
  await app.card('Product fields').getByLabel('Label').fill('Origin');

  for (const [name, inside] of [
    ['Clothing', 'The top level'],
    ['Shirts', 'Clothing'],
  ]) {
    await app.button('Add tag').click();
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    await page.getByLabel('Inside').selectOption(inside);
    await app.button('Save tag').click();
    await expect(app.button(`Edit ${name}`)).toBeVisible();
  }
  await app.button('Delete Clothing').click();
  await app.button('Delete it, and move those up').click();
  await expect(app.card('Tags').getByRole('listitem')).toHaveText(['Shirts']);

  expect(await configOf(seller)).toMatchObject({
    insert_exact_match: false,
    enable_bundles: false,
    location_display: { primary: true, detail: false },
    group_sku_pattern: '{base_sku}-G',
    VAR_FEE_RATE: '0.15',
    cost_precision: 2,
    custom_calc_fields: [{ form_id: 'labor_minutes', default: '5' }],
    custom_product_fields: [{ form_id: 'origin', type: 'text' }],
  });
});

test('order settings are saved from the screen, and the channel order takes effect', async ({
  app,
  page,
  seller,
  server,
}) => {
  for (const internalName of ['First', 'Second'])
    await seller.connect(await server.storefront(), { internalName });
  await app.logIn(seller, '/settings/orders');
  await page.getByLabel('Time zone').selectOption('Europe/Berlin');
  await page.getByLabel('Look for missed orders at').selectOption('3:00 AM');
  await page.getByLabel('After waiting').selectOption('Check');
  await save(app, 'Time and status');
  await page.locator('input[type=file]').setInputFiles(PNG_FILE);
  await expect(page.getByRole('img', { name: 'Your logo' })).toHaveJSProperty('naturalWidth', 192);
  await page.getByLabel('Sort items by').selectOption('SKU');
  await app.fill({ Footer: 'Thank you' });
  await save(app, 'Packing slips');
  await app.button('Add rule').click();
  await app.fill({ Find: 'Std*', 'Replace with': 'Standard' });
  await save(app, 'Shipping-method rules');
  await app.card('Channel order').getByRole('button', { name: 'Move down' }).first().click();
  await save(app, 'Channel order');
  for (const text of ['Buy shipping labels in Packhouse', 'Use a prepaid postage account'])
    await page.getByText(text).click();
  await save(app, 'Shipping labels');

  expect(await configOf(seller)).toMatchObject({
    timezone: 'Europe/Berlin',
    get_missing_orders_hour: 3,
    after_wait_status: 90,
    packing_sort: 'sku',
    packing_footer: 'Thank you',
    shipping_method_rules: [{ type: 'replace', search: 'Std*', replace: 'Standard' }],
    enable_shipping: true,
    enable_stamps: true,
  });
  await app.open('/account/channels');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Second/, /First/]);
});
