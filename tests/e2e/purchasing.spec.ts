import { expect, test } from './fixtures.ts';

async function scan(page, code) {
  await page.keyboard.type(code);
  await page.keyboard.press('Enter');
}

test("a seller orders from a new vendor, receives half, and the storefront's packs rise", async ({
  app,
  page,
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG');
  const storefront = await server.storefront([await seller.addPack('PAIR', [[mug, 2]])]);
  await seller.connect(storefront);
  await app.logIn(seller, '/products/vendors');

  await app.button('New vendor').click();
  await app.fill({ Name: 'Tarn Goods', 'Lead time in days': '7', Address: '88 Depot Street' });
  await app.button('Create vendor').click();
  await expect(page.getByRole('heading', { name: 'Tarn Goods' })).toBeVisible();

  await app.goTo(`/products/${mug.id}`);
  await page.getByLabel('Preferred vendor').selectOption('Tarn Goods');
  await app.fill({ 'Vendor code': 'TG-77', 'Vendor cost': '2.5' });
  await app.button('Save').click();
  await expect.poll(async () => (await seller.product(mug)).pieceCost).toBe('2.50');

  await app.goTo('/products/purchase-orders');
  await app.button('New purchase order').click();
  await app.button('Create order').click();
  await app.button('Add line').click();
  await app.fill({ 'Find a product to order': 'mug' });
  await app.button('Choose MUG').click();
  await app.fill({ 'Stock per unit': '12', Quantity: '4' });
  await app.button('Save line').click();
  await expect(app.card('Lines')).toContainText('Order total $120.00');

  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('article')).toContainText(
    /PO-1001.*88 Depot Street.*TG-77.*\$120\.00/s,
  );
  await expect(app.card('Lines')).toBeHidden();
  await page.emulateMedia({ media: 'screen' });

  await app.button('Receive').click();
  await scan(page, 'MUG');
  await expect(page.getByText('Not counted: that is one piece')).toBeVisible();
  await scan(page, 'TG-77');
  await scan(page, 'TG-77');
  await app.button('Receive 2 units').click();
  await expect(app.card('Lines')).toContainText('2 of 4');
  await expect.poll(() => storefront.shop.listings.get('PAIR').quantity).toBe(12);

  await app.button('Complete').click();
  await app.button('Complete order').click();
  await expect(app.button('Receive')).toBeHidden();
  expect(await seller.product(mug)).toMatchObject({ on_hand: 24, incoming: 0 });

  await app.button('Reopen').click();
  await expect(app.button('Receive')).toBeVisible();
  expect(await seller.product(mug)).toMatchObject({ on_hand: 24, incoming: 24 });
});

test('a delivery is scanned offline, more than was ordered is confirmed, and it posts once @installed', async ({
  app,
  page,
  context,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 0, { barcodes: ['0412345'] });
  const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods' });
  const { purchaseOrder } = await seller.post('/api/purchase-orders', {
    vendor_id: vendor.id,
    lines: [{ name: 'Mugs', quantity: 2, products: [{ product_id: mug.id, quantity: 1 }] }],
  });
  await app.logIn(seller, `/products/purchase-orders/${purchaseOrder.id}`);
  await expect(app.button('Receive')).toBeVisible();
  await context.setOffline(true);

  await app.button('Receive').click();
  await scan(page, '999');
  await expect(page.getByText('999 is not on this order.')).toBeVisible();
  await scan(page, '0412345');
  await app.button('Receive 1 unit').click();
  await app.button('Receive').click();
  await app.fill({ 'Arrived: Mugs': '2' });
  await app.button('Receive 2 units').click();
  await app.button('Receive it all').click();
  await expect(app.card('Lines')).toContainText('3 of 2');
  await app.expectSync('Offline, 2 waiting');

  await context.setOffline(false);
  await app.expectSync('Online');
  expect((await seller.ledger(mug)).map((row) => row.on_hand_delta)).toEqual([1, 2]);
});

test('a half-counted delivery outlasts a reload, a cancel and a scan into a figure', async ({
  app,
  page,
  seller,
}) => {
  const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods' });
  const { purchaseOrder } = await seller.post('/api/purchase-orders', {
    vendor_id: vendor.id,
    lines: [
      { name: 'Mugs', quantity: 9 },
      { name: 'Caps', code: '1042', quantity: 9 },
    ],
  });
  await app.logIn(seller, `/products/purchase-orders/${purchaseOrder.id}`);

  await app.button('Receive').click();
  await app.fill({ 'Arrived: Mugs': '3' });
  await scan(page, '1042');
  await scan(page, '1042');
  await expect(page.getByLabel('Arrived: Mugs')).toHaveValue('3');
  await app.button('Cancel').click();
  await app.button('Undo').click();
  await expect(page.getByLabel('Arrived: Caps')).toHaveValue('2');

  await page.reload();
  await app.button('Receive 5 units').click();
  await expect(app.card('Lines')).toContainText(/3 of 9.*2 of 9/);
});

test('the columns chosen for a list are there on the next visit', async ({ app, page, seller }) => {
  await seller.post('/api/vendors', { name: 'Tarn Goods', phone: '555-0117' });
  await app.logIn(seller, '/products/vendors');
  await expect(app.row('Tarn Goods')).not.toContainText('555-0117');

  await app.button('Columns').click();
  await page.getByRole('dialog').getByText('Phone').click();
  await page.keyboard.press('Escape');
  await expect(app.row('Tarn Goods')).toContainText('555-0117');

  await app.goTo('/products/vendors');
  await expect(app.row('Tarn Goods')).toContainText('555-0117');
});
