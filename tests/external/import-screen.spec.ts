import { expect, test } from '../e2e/fixtures.ts';
import { referenceFile } from './reference.ts';

test("Shopify's apparel export imports from the screen, and again without creating any", async ({
  app,
  page,
  seller,
}) => {
  const file = referenceFile('files/products/shopify-2017-apparel.csv');
  await app.logIn(seller);

  await app.chooseImportFile(file);
  await expect(page.getByRole('definition')).toHaveText(['96', '458', '$41,253.00']);
  await page.getByRole('button', { name: 'Import 96 products' }).click();
  await expect(app.card('Import finished').getByRole('definition')).toHaveText([
    '96',
    '0',
    '0',
    '0',
  ]);

  const products = (await seller.get('/api/products')).products.data;
  expect(products.reduce((sum, { quantity }) => sum + quantity, 0)).toBe(458);
  expect(
    products.reduce((sum, { quantity, price }) => sum + quantity * Math.round(price * 100), 0),
  ).toBe(4125300);

  await app.chooseImportFile(file);
  await page.getByRole('button', { name: 'Import 96 products' }).click();
  await expect(app.card('Import finished').getByRole('definition')).toHaveText([
    '0',
    '0',
    '96',
    '0',
  ]);
});
