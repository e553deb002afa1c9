import { expect, test } from '@playwright/test';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { App, csvFile } from './app.ts';
import { SIZES, statusesOf } from './fixtures.ts';

const SHOPIFY_EXPORT = `Handle,Title,Body (HTML),Vendor,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src
linen-apron,Linen Apron,"<p>Two pockets,
one strap.</p>",Loom,Colour,Sand,APR-SAND,10,48.00,sand.jpg
linen-apron,,,,,Ink,APR-INK,4,48.00,
linen-apron,,,,,,,,,back.jpg
tea-towel,Tea Towel,,Loom,Title,Default Title,,25,12.50,
`;

const cleanUps = [];
test.afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function openStorefront(name, numberPrefix) {
  const storefront = await Storefront.start({ name, numberPrefix });
  cleanUps.push(() => storefront.stop());
  storefront.shop.list({
    id: 'sand',
    sku: 'APR-SAND',
    title: 'Apron in sand',
    price: '48.00',
    quantity: 10,
  });
  storefront.shop.list({
    id: 'ink',
    sku: 'APR-INK',
    title: 'Apron in ink',
    price: '48.00',
    quantity: 4,
  });
  return storefront;
}

async function connect(desk, name, { settings }) {
  await desk.open('/account/channels');
  await desk.button('Add channel').click();
  await desk.page.getByLabel('Platform').selectOption('Oblivia');
  await desk.fill({
    Name: name,
    'Store address': settings.storeUrl,
    'Access key': settings.accessKey,
    'Access token': settings.accessToken,
    'Signing key': settings.signingKey,
  });
  await desk.button('Connect').click();
  await desk.button('Import listings').click();
  await expect(desk.page.getByText('Read 2 listings and linked 2 by SKU')).toBeVisible();
  await desk.button('Review changes').click();
  await desk.button('Start sending').click();
  await expect(desk.page.getByText('In sync')).toBeVisible();
  await expect(desk.page.getByText('At once, by webhook')).toBeVisible();
}

test('from an empty server to orders packed offline and sent with the app closed', async ({
  page,
  browser,
}) => {
  const place = await emptyPlace();
  const server = await serveByCli(place, ['--allow-private-stores']);
  cleanUps.push(place.remove, server.stop);
  const desk = new App(page, server.url);
  const [web, market] = [await openStorefront('Web', 'W-'), await openStorefront('Market', 'M-')];

  await test.step('create an account and import a Shopify export', async () => {
    await desk.open('/');
    await desk.button('Create your account').click();
    await desk.fill({
      'Business name': 'Loom',
      'First name': 'Robin',
      'E-mail': 'robin@example.com',
      'Login ID': OWNER.username,
      Password: OWNER.password,
    });
    await desk.button('Create account').click();
    await page.getByRole('link', { name: 'Import a file' }).click();
    await page.locator('input[type=file]').setInputFiles(csvFile(SHOPIFY_EXPORT));
    await expect(desk.card('products.csv').getByRole('definition')).toHaveText([
      '3',
      '39',
      '$984.50',
    ]);
    await desk.button('Import 3 products').click();
    await page.getByRole('link', { name: 'View products' }).click();
    await expect(desk.row('Linen Apron - Ink')).toContainText('APR-INK');
  });

  await test.step('a sale on one storefront arrives by webhook and lowers the other', async () => {
    await connect(desk, 'Web', web);
    await connect(desk, 'Market', market);
    await desk.goTo('/orders/ready');
    const calls = [];
    web.onCall = (target) => void calls.push(target);

    web.shop.sell({ items: [{ listingId: 'sand', quantity: 2 }] });
    await expect(desk.row('W-1001')).toContainText('Ready');
    await expect.poll(() => market.shop.listings.get('sand').quantity).toBe(8);
    expect(calls.filter((target) => target.startsWith('GET /orders'))).toEqual([]);
    market.shop.sell({ items: [{ listingId: 'ink', quantity: 1 }] });
    await expect(desk.row('M-1001')).toBeVisible();
  });

  const tabletBrowser = await browser.newContext(SIZES.tablet);
  cleanUps.push(() => tabletBrowser.close());
  const script = await new Seller(server.url).logIn(OWNER);

  await test.step('with no network the tablet opens cold, finds a product and packs', async () => {
    const firstVisit = new App(await tabletBrowser.newPage(), server.url);
    await firstVisit.logIn({ credentials: OWNER });
    await firstVisit.installed();
    await tabletBrowser.setOffline(true);
    await firstVisit.page.close();

    const tablet = new App(await tabletBrowser.newPage(), server.url);
    await tablet.open('/products/list');
    await tablet.page.getByRole('searchbox').fill('towel');
    await expect(tablet.page.getByRole('row')).toHaveText([/SKU/, /Tea Towel/]);
    await tablet.open('/orders/ready');
    await tablet.pack('W-1001', 'M-1001');
    await tablet.expectSync('Offline, 2 waiting');
    await tablet.page.waitForFunction(
      async () => (await (await navigator.serviceWorker.ready).sync.getTags()).length > 0,
    );
    // Checked before the last page closes: from then on the sync event may fire at any moment.
    expect(await statusesOf(script)).toEqual([OrderStatus.Ready, OrderStatus.Ready]);
    await tablet.page.close();
  });

  await test.step("the browser's sync event sends the changes with every page closed", async () => {
    expect(tabletBrowser.pages()).toEqual([]);

    await tabletBrowser.setOffline(false);
    await expect
      .poll(() => statusesOf(script), { timeout: 60_000 })
      .toEqual([OrderStatus.Packed, OrderStatus.Packed]);
    await expect(desk.row('W-1001')).toContainText('Packed');
  });
});
