import { PNG_FILE } from '../support/images.ts';
import { calcField, productField, setPricingSettings } from '../support/pricing.ts';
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
  // A taken SKU holds the form back, so that the other fields are not refused along with it.
  await app.fill({ SKU: 'taken' });
  await expect(page.getByText('Another product already has this SKU.')).toBeVisible();
  await app.button('Save').click();
  await app.fill({ SKU: 'MUG' });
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

test('a buyer copies a product whose calculator inputs they cannot see, and that holds a removed field', async ({
  app,
  page,
  seller,
  server,
}) => {
  await setPricingSettings(seller, {
    custom_calc_fields: [calcField('duty', { cost: true, default: '1' })],
    custom_product_fields: [productField('glaze', 'text')],
  });
  const { calculation } = await seller.post('/api/calculations', {
    name: 'Landed',
    type: 0,
    formula: '2 + {duty}',
  });
  const mug = await seller.addProduct('MUG', 0, {
    cost_calc_id: calculation.id,
    calc_fields: { duty: '5' },
    custom_fields: { glaze: 'Blue' },
  });
  await setPricingSettings(seller, { custom_product_fields: [] });
  const buyer = await server.colleague(seller, [
    'ProductView',
    'ProductCreate',
    'CostView',
    'CostEdit',
  ]);
  await app.logIn(buyer, `/products/create/${mug.id}`);

  await app.fill({ SKU: 'MUG-2' });
  await app.button('Create product').click();
  await expect(app.card('Stock')).toBeVisible();
  await expect(page.getByLabel('Price', { exact: true })).toBeHidden();
  expect((await productsOf(seller)).map(({ cost }) => cost)).toEqual(['7.00', '7.00']);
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

  // Each part alone is enough for more, but together they need five bolts.
  const bolt = (await productsOf(seller))[0];
  const crate = await seller.addPack('CRATE', [
    [kit, 1],
    [bolt, 3],
  ]);
  await app.goTo(`/products/${crate.id}`);
  await expect(app.card('Stock').getByRole('definition')).toHaveText(['2']);
  await expect(app.card('Made of').getByRole('listitem')).toHaveText([
    /enough for 4BOLT limits it$/,
    /enough for 3Limits it$/,
  ]);
});

test('a product gets a picture, tags, attributes, a variant and a listing, and shows its orders', async ({
  app,
  page,
  seller,
  server,
}) => {
  const { tag } = await seller.post('/api/tags', { name: 'Tops' });
  const small = await seller.addProduct('TEE-S', 8, { title: 'Pocket Tee - S', weight: 2 });
  await seller.addProduct('TEE-L', 3, { title: 'Pocket Tee - L' });
  await seller.addOrder(small, 2, { external_id: 'A1' });
  const storefront = await server.storefront();
  await seller.connect(storefront);
  const remote = storefront.shop.list({
    id: 'L-77',
    sku: 'X',
    title: 'Tee',
    price: '9.00',
    quantity: 1,
  });
  await app.logIn(seller, `/products/${small.id}`);
  await expect(app.card('Recent orders')).toContainText('A12 on Manual');

  await page.locator('input[type=file]').setInputFiles(PNG_FILE);
  await expect(page.getByRole('img', { name: 'Pocket Tee - S' })).toHaveJSProperty(
    'naturalWidth',
    192,
  );

  await app.button('Edit tags').click();
  await page.getByRole('dialog').getByText('Tops').click();
  await app.button('Save tags').click();
  for (const [kind, Name, Value] of [
    ['attributes', 'Size', 'Small'],
    ['properties', 'Fabric', 'Hemp'],
  ]) {
    await app.button(`Edit ${kind}`).click();
    await app.fill({ Name, Value });
    await app.button(`Save ${kind}`).click();
  }
  await expect(page.getByRole('dialog')).toBeHidden();
  await app.fill({ Weight: '' });
  await app.button('Save').click();

  await app.button('Add variant').click();
  await app.fill({ 'Find the variant': 'tee-l' });
  await app.button('Choose TEE-L').click();
  await app.button('Group 2 products').click();
  await expect(app.card('Variants')).toContainText('Pocket TeeTEE-$PTEE-L 3Small 6');

  await app.button('Link a listing').click();
  await app.fill({ 'Listing ID': 'L-77' });
  await app.button('Link listing').click();
  await app.button('Listing on Web store').click();
  await app.fill({ 'Show at most': '4' });
  await app.button('Save listing').click();
  await expect(app.card('Listings')).toContainText('Shows 4, at most 4In sync');

  await app.button('Archive').click();
  await expect.poll(() => remote.quantity).toBe(0);
  const stored = await seller.product(small);
  expect(stored).toMatchObject({ status: 2, tags: [tag.id], properties: { Fabric: 'Hemp' } });
  expect(stored.detail).not.toHaveProperty('weight');
  await page.getByRole('navigation').getByRole('link', { name: 'Groups' }).click();
  await expect(app.row('Pocket Tee')).toHaveText('Pocket TeeTEE-$P29');
});
