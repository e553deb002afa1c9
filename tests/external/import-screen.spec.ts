import { expect, test } from '../e2e/fixtures.ts';
import { referenceFile } from './reference.ts';

const figures = (app, card) => expect(app.card(card).getByRole('definition'));

test("Shopify's apparel export imports from the screen, and would change nothing a second time", async ({
  app,
  seller,
}) => {
  const file = referenceFile('files/products/shopify-2017-apparel.csv');
  await app.logIn(seller);

  await app.chooseImportFile(file);
  await figures(app, 'shopify-2017-apparel.csv').toHaveText(['96', '458', '$41,253.00']);
  await app.button('Import 96 products').click();
  await figures(app, 'Import finished').toHaveText(['96', '0', '0', '0']);

  const { products } = await seller.pull();
  expect(products.reduce((sum, { quantity }) => sum + quantity, 0)).toBe(458);
  expect(
    products.reduce((sum, { quantity, price }) => sum + quantity * Math.round(price * 100), 0),
  ).toBe(4125300);

  await app.chooseImportFile(file);
  await figures(app, 'Preview').toHaveText(['0', '0', '96', '0']);
});

test("a day of a gift shop's sales imports from the screen", async ({ app, page, seller }) => {
  await app.logIn(seller, '/orders/metrics-import');
  await page
    .locator('input[type=file]')
    .setInputFiles(referenceFile('files/sales/online-retail-2010-12-01.csv'));
  await app.button('Show preview').click();
  await page.getByLabel('Currency', { exact: true }).selectOption('GBP');
  await app.button('Import 3,108 lines').click();
  await page.getByRole('link', { name: 'Open Sales history' }).click({ timeout: 60_000 });
  await expect(app.card('By month').getByRole('cell')).toHaveText([
    'December 2010',
    '3,108',
    '26,814',
    '£58,635.56',
  ]);
});
