import { gate } from '../support/eventually.ts';
import { expect, test } from './fixtures.ts';

test('a seller watches an import, links and creates one by one, then does the rest in bulk', async ({
  app,
  page,
  seller,
  server,
}) => {
  await seller.addProduct('MUG-01', 5, { title: 'Enamel mug' });
  await seller.addProduct('CAP-01', 5, { title: 'Canvas cap' });
  const store = await server.storefront();
  const channel = await seller.connect(store);
  const titles = { mug01: 'Enamel mug', cap01: 'Canvas cap', L1: 'Lamp', P1: 'Pen', K1: 'Kite' };
  for (const [sku, title] of Object.entries(titles))
    store.shop.list({ sku, title, price: '10.00', quantity: 5 });
  await app.logIn(seller, '/imports');
  await expect(page).toHaveTitle(/^Channel Import Overview/);

  // It is started elsewhere, so only the event stream can tell this page.
  const held = gate();
  store.intercept = () => held.opened.then(() => undefined);
  await seller.post(`/api/remote-listings/init-job/${channel.id}`);
  await expect(page.getByText('Step 1 of 3')).toBeVisible();
  held.open();
  await page.getByRole('link', { name: 'Review 5 unlinked listings' }).click();

  await expect(app.row('mug01')).toContainText('SKU 97');
  await app.button('Link to MUG-01').click();
  await app.button('Review Lamp').click();
  await app.fill({ SKU: 'LAMP', Title: 'Brass lamp' });
  await app.button('Create product').click();
  await expect(page.getByText(/^Linked to /)).toHaveText(['Linked to MUG-01', 'Linked to LAMP']);
  await page.getByRole('link', { name: 'Process in bulk' }).click();

  await page.getByLabel('Create products').selectOption('Where nothing matches');
  await page.getByLabel('Action for Kite').selectOption('Leave unlinked');
  await app.button('Rename the product for Pen').click();
  await app.fill({ SKU: 'PEN' });
  await app.button('Use these names').click();
  await app.button('Process 2 listings').click();
  await expect(page.getByText('Linked 1 listing and created 1 product')).toBeVisible();
  await expect(page.getByText('0 to link, 0 to create, 1 left')).toBeVisible();

  const { products } = await seller.get('/api/products');
  expect(products.data.map(({ sku, listings_count }) => `${sku} ${listings_count}`)).toEqual([
    'MUG-01 1',
    'CAP-01 1',
    'LAMP 1',
    'PEN 1',
  ]);
});
