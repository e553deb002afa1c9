import { OrderStatus } from '../../src/domain/orders/status.ts';
import { csvFile } from './app.ts';
import { expect, ordersToPack, statusesOf, test } from './fixtures.ts';

const { Ready, Packed, Shipped, Waiting, Cancelled } = OrderStatus;

test('the product list draws only what is in view, searches, sorts, and Back restores it', async ({
  app,
  page,
  seller,
}) => {
  const rows = Array.from(
    { length: 3000 },
    (_, index) => `P${index},${index % 2 ? 'Odd' : 'Even'} thing,${index}`,
  );
  await seller.importFile(['SKU,Title,Quantity', ...rows].join('\n'));
  await app.logIn(seller, '/products/list');
  const list = page.getByRole('table', { name: 'Products' });
  await expect(list).toHaveAttribute('aria-rowcount', '3001');
  expect(await list.getByRole('row').count()).toBeLessThan(50);

  await page.getByRole('searchbox').fill('odd');
  await expect(page).toHaveURL(/q=odd/);
  await app.button('Quantity').click();
  await expect(page).toHaveURL(/sort=quantity/);
  await app.button('Quantity').click();
  await expect(list.getByRole('row').nth(1)).toContainText('P2999');

  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await page.getByRole('link', { name: 'P1', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Odd thing' })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('odd');
  await expect(page.getByRole('link', { name: 'P1', exact: true })).toBeInViewport();
});

test("the product list shows another tab's unsent change, and another person's sale @installed", async ({
  app,
  newTab,
  network,
  seller,
}) => {
  const product = await seller.addProduct('MUG', 70);
  await app.logIn(seller, '/products/list');
  await seller.addOrder(product, 5);
  await expect(app.row('MUG')).toContainText('65');

  const second = await newTab();
  await second.goTo(`/products/${product.id}`);
  network.down = true;
  await second.button('Count').click();
  await second.fill({ 'Units on the shelf': '47' });
  await second.button('Save count').click();
  await expect(app.row('MUG')).toContainText('42');

  network.down = false;
  await expect.poll(() => seller.quantity(product), { timeout: 70_000 }).toBe(42);
});

test('Ready to Ship packs a Shift-selected range, undoes it, and keeps finished rows in place', async ({
  app,
  page,
  seller,
}) => {
  const { orders } = await ordersToPack(seller, 4);
  await app.logIn(seller, '/orders/ready');
  const checkbox = (number) => app.row(number).locator('label');

  await checkbox('A1').click();
  await checkbox('A3').click({ modifiers: ['Shift'] });
  await app.button('Pack 3 orders').click();
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Packed, Packed, Ready]);
  await app.button('Undo').click();
  await expect.poll(() => statusesOf(seller)).toEqual([Ready, Ready, Ready, Ready]);

  await seller.mark(orders[0], Shipped);
  await expect(page.getByRole('row').nth(1)).toContainText(/A1.*Shipped/);
  await app.button('Hide 1 done').click();
  await expect(page.getByRole('row').nth(1)).toContainText('A2');
});

test('an order takes a note and tracking, is set aside, released and cancelled', async ({
  app,
  page,
  seller,
}) => {
  const {
    orders: [order],
  } = await ordersToPack(seller, 1);
  await app.logIn(seller, `/orders/${order.id}`);
  const choose = async (name) => {
    await app.button('More actions').click();
    await page.getByRole('menuitem', { name }).click();
  };

  await app.fill({ Note: 'Gift wrap' });
  await app.button('Add note').click();
  await app.button('Add tracking number').click();
  await app.fill({ 'Tracking number': '9400 1' });
  await app.button('Add number').click();
  await choose('Mark waiting');
  await expect
    .poll(() => seller.order(order))
    .toMatchObject({
      status: Waiting,
      notes: [{ content: 'Gift wrap' }],
      detail: { tracking: [{ number: '9400 1' }] },
    });

  await app.open('/orders/pending');
  await app.button('Release').click();
  await page.getByRole('link', { name: 'A1' }).click();
  await expect(app.button('Mark packed')).toBeVisible();
  await choose('Cancel order');
  await app.button('Cancel order').click();
  await expect.poll(() => statusesOf(seller)).toEqual([Cancelled]);
});

test('an unknown order line and its listing are linked from the screen, and a buffer takes effect', async ({
  app,
  page,
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG', 10, { title: 'Mug' });
  const store = await server.storefront([
    { sku: 'OLD-CODE', title: 'Mug', price: '9.00', quantity: 3 },
  ]);
  const channel = await seller.connect(store);
  store.shop.sell({ items: [{ listingId: 'OLD-CODE', quantity: 2 }] });

  await app.logIn(seller, '/orders/ready');
  await expect(app.row('#1001')).toContainText('Unlinked');
  await page.getByRole('link', { name: '#1001' }).click();
  await app.button('Link product').click();
  await app.button('Link to MUG').click();
  await expect.poll(() => seller.quantity(mug)).toBe(8);

  await app.open('/imports/unlinked');
  await app.button('Link to MUG').click();
  await expect(page.getByText('Linked to MUG')).toBeVisible();
  await app.open(`/account/channels/${channel.id}`);
  await app.fill({ 'Units to keep back': '3' });
  await app.button('Save').click();
  await expect
    .poll(() => [...store.shop.listings.values()].map(({ quantity }) => quantity))
    .toEqual([5]);
});

test('the import screen asks about an ambiguous number, lists faulty rows, and explains a bad file', async ({
  app,
  page,
  seller,
}) => {
  await app.logIn(seller);
  await app.chooseImportFile(csvFile('Colour,Size\nRed,M'));
  await expect(page.getByRole('alert')).toContainText(
    'No header row with a SKU or Title column was found.',
  );

  await app.chooseImportFile(csvFile('SKU;Title;Price\nA;Anvil;1.250\nB;Bolt;free'));
  await app.button('Comma, as in 1.234,50').click();
  await expect(app.card('Problems')).toContainText('"free" is not a number.');
  await app.button('Import 1 product').click();
  await expect(app.card('Import finished')).toBeVisible();
  expect((await seller.get('/api/products')).products.data).toMatchObject([
    { sku: 'A', price: '1250.00' },
  ]);
});

test('a wrong password is explained and cleared', async ({ app, page, seller }) => {
  await app.open('/products/list');
  await app.submitLogin({ credentials: { ...seller.credentials, password: 'not the password' } });
  await expect(page.getByRole('alert')).toHaveText('The login ID or password is not right.');
  await expect(page.getByLabel('Password', { exact: true })).toHaveValue('');
});

test('the demo shop opens from the first page, and is labelled', async ({ app, page }) => {
  await app.open('/');
  await app.button('Explore the demo shop').click();
  await expect(page.getByText('This is the demo shop')).toBeVisible({ timeout: 90_000 });
  await expect(app.card('Orders')).toContainText(/Last 30 Days\d{2,}\$[\d,]{5,}/);
  await app.chooseFromUserMenu('Leave the demo');
  await expect(app.button('Create your account')).toBeVisible();
});

test('the manifest is installable, with maskable icons of the size that it states @installed', async ({
  app,
  page,
  context,
  seller,
}) => {
  await app.logIn(seller);
  const { errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  const manifest = JSON.parse(data);
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({
    display: 'standalone',
    shortcuts: [{ url: '/orders/ready' }, { url: '/orders/pack' }, { url: '/products/list' }],
  });

  const maskable = manifest.icons.filter(({ purpose }) => purpose === 'maskable');
  const drawn = await page.evaluate(
    (icons) =>
      Promise.all(
        icons.map(async ({ src }) => {
          const image = await createImageBitmap(await (await fetch(src)).blob());
          const canvas = new OffscreenCanvas(1, 1).getContext('2d');
          canvas.drawImage(image, 0, 0);
          return {
            sizes: `${image.width}x${image.height}`,
            cornerAlpha: canvas.getImageData(0, 0, 1, 1).data[3],
          };
        }),
      ),
    maskable,
  );
  expect(drawn).toEqual([
    { sizes: '192x192', cornerAlpha: 255 },
    { sizes: '512x512', cornerAlpha: 255 },
  ]);
});
