import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { PASSWORD } from '../support/server.ts';
import { csvFile } from './app.ts';
import { Finger } from './finger.ts';
import { expect, SIZES, test } from './fixtures.ts';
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

const WAYS = [
  { way: 'at a desk, by keyboard alone', Hand: Keyboard, size: SIZES.desktop },
  { way: 'on a tablet', Hand: Finger, size: SIZES.tablet },
  { way: 'on a phone, in the dark', Hand: Finger, size: SIZES.phone, isDark: true },
];

for (const { way, Hand, size, isDark = false } of WAYS) {
  test.describe(way, () => {
    test.use(size);
    test("a seller's first week", ({ app, page, network }) =>
      workWeek({ hand: new Hand(page), app, network, isDark }));
  });
}

async function workWeek({ hand, app, network, isDark }) {
  const { page } = app;
  const listing = () => storefront.shop.listings.get('mug');
  const shows = (text) => expect(page.getByText(text).first()).toBeVisible();

  await test.step('create the account, and import', async () => {
    await app.open('/');
    await hand.press('Create your account');
    await hand.type({
      'Business name': 'Loom',
      'First name': 'Robin',
      'E-mail': 'robin@example.com',
      'Login ID': 'robin',
      Password: `${PASSWORD}\n`,
    });
    if (isDark) await app.chooseFromUserMenu('Dark mode');
    await hand.press('Import a file', 'link');
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      hand.press('Choose a file'),
    ]);
    await chooser.setFiles(csvFile(SHEET));
    await hand.press('Import 1 product');
    await shows('Import finished');
    await expect(page).toHaveURL(/\?import=\d+$/);
  });

  await test.step('connect and link', async () => {
    const { storeUrl, accessKey, accessToken, signingKey } = storefront.settings;
    await hand.open('Channels');
    await hand.press('Add channel');
    await hand.type({
      Platform: 'Oblivia',
      Name: 'Web',
      'Store address': storeUrl,
      'Access key': accessKey,
      'Access token': accessToken,
      'Signing key': `${signingKey}\n`,
    });
    await hand.press('Import listings');
    await hand.press('Review 1 unlinked listing', 'link');
    await hand.press(/^Link/);
    await shows('Linked to MUG');
    await hand.open('Channels');
    await hand.press(/Web/, 'link');
    await hand.press('Review changes');
    await hand.press('Start sending');
    await shows('In sync');
  });

  await test.step('price', async () => {
    await hand.open('Calculators');
    await hand.press('New calculator', 'link');
    await hand.type({ Name: 'Fees', Sets: 'Listing', Formula: '{price} + 1' });
    await hand.press('Web', 'checkbox');
    await hand.press('Save');
    await expect.poll(() => listing().price).toBe('13.00');
  });

  await test.step('sell, pick, and pack offline', async () => {
    storefront.shop.sell({ items: [{ listingId: 'mug', quantity: 2 }] });
    await hand.open('Ready to Ship');
    await hand.press('Start picking', 'link');
    await hand.press(/Enamel Mug/, 'checkbox');
    await hand.press('Scan and pack', 'link');
    await page.getByRole('status', { name: 'Last scan' }).waitFor();
    network.down = true;
    await hand.press(/W-1001/);
    await hand.press(/^One more/);
    await shows(/^Right/);
    await hand.press(/^One more/);
    await app.expectSync('Offline, 1 waiting');
    network.down = false;
    await app.expectSync('Online', { timeout: 40_000 });
  });

  await test.step('ship, and take a return', async () => {
    await hand.open('W-1001');
    await hand.press('Mark shipped');
    await expect.poll(() => storefront.shop.orders.get('1001').status).toBe('shipped');
    await hand.press('Record a return');
    await hand.type({ Restock: '1\n' });
    await expect(app.card('Items')).toContainText('1 returned, 1 restocked');
    await expect.poll(() => listing().quantity).toBe(9);
  });

  await test.step('reorder and receive', async () => {
    await hand.open('Reorder');
    await hand.press('Draft 1 purchase order');
    await shows('Nothing needs ordering');
    await hand.open('Purchase Orders');
    await hand.press(/PO-/, 'link');
    await hand.press('Mark as ordered');
    await hand.press('Receive');
    await hand.press('Everything arrived');
    await hand.press(/^Receive \d+ units/);
    await expect.poll(() => listing().quantity).toBeGreaterThan(9);
  });

  await test.step('read the reports', async () => {
    await hand.open('Sales Velocity');
    await expect(app.row('Enamel Mug')).toBeVisible();
    await hand.open('Tag Report');
    await shows('$13.00');
  });

  await test.step('log time', async () => {
    await hand.open('Time Logger', 'My Profile');
    await hand.press('Pair a phone');
    await hand.type({ Name: 'Phone', Password: `${PASSWORD}\n` }, page.getByRole('dialog'));
    const token = await page.getByRole('status', { name: 'Access token' }).textContent();
    await app.open('/time-logger');
    await hand.type({ 'Access token': `${token}\n`, Project: 'Shop', Task: 'Photos' });
    await hand.press('Start');
    await hand.press('Stop');
    await expect(page.getByRole('button', { name: /^Shop/ }).first()).toBeVisible();
  });
}
