import { productField, setPricingSettings } from '../support/pricing.ts';
import { expect, test } from './fixtures.ts';

const expectSkus = (page, skus) =>
  expect(page.getByRole('table', { name: 'Products' }).getByRole('link')).toHaveText(skus);
const choose = (page, label, option) =>
  page.getByLabel(label, { exact: true }).selectOption(option);
const select = (app, sku, options?) => app.row(sku).locator('label').click(options);

async function showColumns(app, ...names) {
  await app.button('Columns').click();
  for (const name of names)
    await app.page.getByRole('dialog').getByText(name, { exact: true }).click();
  await app.page.keyboard.press('Escape');
}

test('the overview leads to filtered lists, and a view is kept with its columns', async ({
  app,
  page,
  seller,
  server,
}) => {
  await setPricingSettings(seller, {
    custom_product_fields: [productField('season', 'text', 'Season')],
  });
  const { tag: gear } = await seller.post('/api/tags', { name: 'Gear' });
  const { tag: bags } = await seller.post('/api/tags', { name: 'Bags', parent_id: gear.id });
  const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods' });
  const bag = await seller.addProduct('BAG', 2, {
    tags: [bags.id],
    threshold: 3,
    custom_fields: { season: 'Winter' },
  });
  await seller.addProduct('CAP', 0, { vendor_id: vendor.id });
  await seller.addProduct('MUG', 9, { tags: [gear.id], custom_fields: { season: 'Autumn' } });
  await seller.connect(await server.storefront([bag]));

  await app.logIn(seller, '/products');
  await expect(app.card('Active products on each channel')).toContainText('1 · 33.3%');
  await page.getByRole('link', { name: 'Zero Quantity 1' }).click();
  await expectSkus(page, ['CAP']);
  for (const [label, option, skus] of [
    ['Show', 'Low quantity', ['BAG']],
    ['Vendor', 'Tarn Goods', ['CAP']],
    ['Channel', 'Web store', ['BAG']],
    ['Channel', 'Not on Web store', ['CAP', 'MUG']],
    ['Tag', 'Gear', ['BAG', 'MUG']],
  ]) {
    await app.button('Clear').click();
    await expectSkus(page, ['BAG', 'CAP', 'MUG']);
    await choose(page, label, option);
    await expectSkus(page, skus);
  }

  await showColumns(app, 'Season');
  await app.button('Season').click();
  await app.button('Save view').click();
  await app.fill({ Name: 'By season' });
  await app.button('Save').click();
  await showColumns(app, 'Season');
  await app.goTo('/products/list');
  await page.getByRole('link', { name: 'By season' }).click();
  await expect(page.getByRole('row')).toHaveText([/Season/, /MUG.*Autumn/, /BAG.*Winter/]);
});

test('offline, rows are edited in place and stay put, and a range is changed and changed back @installed', async ({
  app,
  page,
  context,
  seller,
}) => {
  const products = [];
  for (const [sku, location] of [
    ['A', 'A1'],
    ['B', 'A2'],
    ['C', 'A3'],
  ])
    products.push(await seller.addProduct(`SKU-${sku}`, 10, { location }));
  await app.logIn(seller, '/products/list?sort=location');
  await app.button('Edit rows').click();
  await context.setOffline(true);
  await seller.addOrder(products[0], 1);

  await app.fill({ 'Location of SKU-A': 'Z9' });
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Location of SKU-B')).toBeFocused();
  await app.fill({ 'Quantity of SKU-A': '14', 'Quantity of SKU-B': 'many' });
  await page.keyboard.press('Enter');
  await expect(page.getByText('Quantity of SKU-B not saved. Enter a whole number.')).toBeVisible();
  await app.expectSync('Offline, 2 waiting');
  await expectSkus(page, ['SKU-A', 'SKU-B', 'SKU-C']);
  await app.button('Done').click();
  await expectSkus(page, ['SKU-B', 'SKU-C', 'SKU-A']);

  await select(app, 'SKU-B');
  await select(app, 'SKU-A', { modifiers: ['Shift'] });
  await app.button('Set location').click();
  await app.fill({ Location: 'WRONG' });
  await app.button('Change 3 products').click();
  await expect(app.row('WRONG')).toHaveCount(3);
  await app.button('Undo').click();
  await select(app, 'SKU-A');
  await app.button('Set status').click();
  await choose(page, 'Status', 'Archived');
  await app.button('Change 2 products').click();
  await expect(app.row('Archived')).toHaveCount(2);

  await context.setOffline(false);
  await app.expectSync('Online');
  // Four were added, and the one that was sold meanwhile stays sold.
  expect((await seller.get('/api/products')).products.data).toMatchObject([
    { status: 1, quantity: 13, detail: { location: 'Z9' } },
    { status: 2, quantity: 10, detail: { location: 'A2' } },
    { status: 2, detail: { location: 'A3' } },
  ]);
});

test('more products than the outbox should hold are tagged on the server, and their labels print on sheets', async ({
  app,
  page,
  seller,
}) => {
  const { tag } = await seller.post('/api/tags', { name: 'Sale' });
  for (let number = 1; number <= 205; number++) await seller.addProduct(`P${number}`);
  await app.logIn(seller, '/products/list');
  await page.getByRole('columnheader').first().locator('label').click();
  await app.button('Change tags').click();
  await page.getByRole('dialog').getByText('Sale').click();
  await app.button('Change 205 products').click();
  await expect(page.getByText('205 products changed.')).toBeVisible();
  const { data } = (await seller.get('/api/products')).products;
  expect(data.filter(({ tags }) => tags.includes(tag.id))).toHaveLength(205);

  await page.evaluate(() => (window.print = () => (document.title = 'Printing')));
  await app.button('More').click();
  await page.getByRole('menuitem', { name: 'Print labels' }).click();
  await app.fill({ 'Already used on the first sheet': '6' });
  await app.button('Print 205 labels').click();
  await expect(page).toHaveTitle('Printing');
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  expect(pdf.match(/\/MediaBox \[0 0 612 792\]/g)).toHaveLength(8);
  await page.emulateMedia({ media: 'print' });
  await expect(
    page.getByRole('article', { includeHidden: true }).last().locator('svg'),
  ).toHaveAttribute('aria-label', 'Barcode P205');
});
