import { expect, test } from './fixtures.ts';

const productsOf = async (seller) => (await seller.get('/api/products')).products.data;

test('a product is created with a live SKU check, filled in, copied, and the copy deleted', async ({
  app,
  page,
  seller,
}) => {
  await seller.addProduct('TAKEN');
  await app.logIn(seller, '/products/list');
  await page.getByRole('link', { name: 'New product' }).click();
  await app.fill({ SKU: 'taken' });
  await expect(page.getByText('Another product already has this SKU.')).toBeVisible();
  await app.fill({ SKU: 'MUG', Title: 'Mug', Price: '12.50', 'On hand': '7' });
  await app.button('Create product').click();
  await expect(app.card('Stock').getByRole('definition').first()).toHaveText('7');

  await app.fill({ Manufacturer: 'Kiln', Barcodes: '0412\n0413', 'Show as sold out at': '2' });
  await app.button('Save').click();
  await expect
    .poll(async () => (await productsOf(seller))[1])
    .toMatchObject({ zero_qty: 2, detail: { manufacturer: 'Kiln', barcodes: ['0412', '0413'] } });

  await page.getByRole('link', { name: 'Copy' }).click();
  await expect(page.getByRole('heading', { name: 'Create Product' })).toBeVisible();
  await app.fill({ SKU: 'MUG-2' });
  await app.button('Create product').click();
  await expect(app.button('Delete MUG-2')).toBeVisible();
  const copy = (await productsOf(seller))[2];
  expect(copy).toMatchObject({
    title: 'Mug',
    price: '12.50',
    quantity: 0,
    zero_qty: 2,
    detail: { manufacturer: 'Kiln' },
  });
  expect(copy.detail).not.toHaveProperty('barcodes');

  await app.button('Delete MUG-2').click();
  await app.button('Delete product').click();
  await expect(page.getByRole('row')).toHaveText([/SKU/, /MUG/, /TAKEN/]);
});

test('a pack is put together on screen, and says what it can make and what limits it', async ({
  app,
  page,
  seller,
}) => {
  for (const [sku, quantity] of [
    ['BOLT', 10],
    ['NUT', 4],
  ])
    await seller.addProduct(sku, quantity);
  const kit = await seller.addProduct('KIT');
  await app.logIn(seller, `/products/${kit.id}`);
  await app.button('Make it a pack').click();
  for (const sku of ['BOLT', 'NUT']) {
    await page.getByRole('searchbox', { name: 'Add a component' }).fill(sku);
    await app.button(`Choose ${sku}`).click();
  }
  await app.fill({ 'Units of BOLT': '2' });
  await app.button('Save components').click();

  await expect(app.card('Stock').getByRole('definition')).toHaveText(['4']);
  await expect(app.card('Made of').getByRole('listitem')).toHaveText([
    /enough for 5$/,
    /enough for 4Limits it$/,
  ]);
});
