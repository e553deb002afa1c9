import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { PASSWORD } from '../support/server.ts';
import { csvFile } from './app.ts';
import { expect, test } from './fixtures.ts';
import { Keyboard } from './keyboard.ts';

const SHEET = `SKU,Title,Price,Cost,Quantity,Location,Vendor
MUG,Enamel Mug,12.00,5.00,10,A1,Tarn Goods
`;

let storefront;
test.beforeEach(async () => {
  storefront = await Storefront.start({ name: 'Web', numberPrefix: 'W-' });
  storefront.shop.list({
    id: 'mug',
    sku: 'MUG-OLD',
    title: 'Enamel Mug',
    price: '12.00',
    quantity: 10,
  });
});
test.afterEach(() => storefront.stop());

test("a seller's first week, by keyboard alone", async ({ app, page, network }) => {
  const keys = new Keyboard(page);
  const listing = () => storefront.shop.listings.get('mug');
  const shows = (text) => expect(page.getByText(text).first()).toBeVisible();

  await test.step('create the account, and import', async () => {
    await app.open('/');
    await keys.press('Create your account');
    await keys.type({
      'Business name': 'Loom',
      'First name': 'Robin',
      'E-mail': 'robin@example.com',
      'Login ID': 'robin',
      Password: `${PASSWORD}\n`,
    });
    await keys.press('Import a file', 'link');
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      keys.press('Choose a file'),
    ]);
    await chooser.setFiles(csvFile(SHEET));
    await keys.press('Import 1 product');
    await shows('Import finished');
  });

  await test.step('connect and link', async () => {
    const { storeUrl, accessKey, accessToken, signingKey } = storefront.settings;
    await keys.open('Channels');
    await keys.press('Add channel');
    await keys.type({
      Platform: 'Oblivia',
      Name: 'Web',
      'Store address': storeUrl,
      'Access key': accessKey,
      'Access token': accessToken,
      'Signing key': `${signingKey}\n`,
    });
    await keys.press('Import listings');
    await keys.press('Review 1 unlinked listing', 'link');
    await keys.press(/^Link/);
    await shows('Linked to MUG');
    await keys.open('Channels');
    await keys.press(/Web/, 'link');
    await keys.press('Review changes');
    await keys.press('Start sending');
    await shows('In sync');
  });

  await test.step('price', async () => {
    await keys.open('Calculators');
    await keys.press('New calculator', 'link');
    await keys.type({ Name: 'Fees', Sets: 'Listing', Formula: '{price} + 1' });
    await keys.press('Web', 'checkbox');
    await keys.press('Save');
    await expect.poll(() => listing().price).toBe('13.00');
  });

  await test.step('sell, pick, and pack offline', async () => {
    storefront.shop.sell({ items: [{ listingId: 'mug', quantity: 2 }] });
    await keys.open('Ready to Ship');
    await keys.press('Start picking', 'link');
    await keys.press(/Enamel Mug/, 'checkbox');
    await keys.press('Scan and pack', 'link');
    await page.getByRole('status', { name: 'Last scan' }).waitFor();
    network.down = true;
    await keys.press(/W-1001/);
    await keys.press(/^One more/);
    await shows(/^Right/);
    await keys.press(/^One more/);
    await app.expectSync('Offline, 1 waiting');
    network.down = false;
    await app.expectSync('Online', { timeout: 40_000 });
  });

  await test.step('ship, and take a return', async () => {
    await keys.open('W-1001');
    await keys.press('Mark shipped');
    await expect.poll(() => storefront.shop.orders.get('1001').status).toBe('shipped');
    await keys.press('Record a return');
    await keys.type({ Restock: '1\n' });
    await expect(app.card('Items')).toContainText('1 returned, 1 restocked');
    await expect.poll(() => listing().quantity).toBe(9);
  });

  await test.step('reorder and receive', async () => {
    await keys.open('Reorder');
    await keys.press('Draft 1 purchase order');
    await shows('Nothing needs ordering');
    await keys.open('Purchase Orders');
    await keys.press(/PO-/, 'link');
    await keys.press('Mark as ordered');
    await keys.press('Receive');
    await keys.press('Everything arrived');
    await keys.press(/^Receive \d+ units/);
    await expect.poll(() => listing().quantity).toBeGreaterThan(9);
  });

  await test.step('read the reports', async () => {
    await keys.open('Sales Velocity');
    await expect(app.row('Enamel Mug')).toBeVisible();
    await keys.open('Tag Report');
    await shows('$13.00');
  });

  await test.step('log time', async () => {
    await keys.open('Time Logger', 'My Profile');
    await keys.press('Pair a phone');
    await keys.type({ Name: 'Phone', Password: `${PASSWORD}\n` }, page.getByRole('dialog'));
    const token = await page.getByRole('status', { name: 'Access token' }).textContent();
    await app.open('/time-logger');
    await keys.type({ 'Access token': `${token}\n`, Project: 'Shop', Task: 'Photos' });
    await keys.press('Start');
    await keys.press('Stop');
    await expect(page.getByRole('button', { name: /^Shop/ }).first()).toBeVisible();
  });
});
