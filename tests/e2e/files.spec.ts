import { workbook } from '../support/files.ts';
import { previewAndImport } from '../support/sales-history.ts';
import { csvFile } from './app.ts';
import { expect, test } from './fixtures.ts';

const figures = (app, card) => expect(app.card(card).getByRole('definition'));

test('a workbook with headers of its own is mapped, previewed, imported and undone', async ({
  app,
  page,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 10);
  const rows = [
    ['Delivery of 3 May'],
    ['Kood', 'Title', 'Price', 'Kogus'],
    ['MUG', '', 12.5, 5],
    ['CAP', 'Cap', 8, 2],
    ['HAT', 'Hat', 'free', 1],
  ];
  const file = {
    name: 'delivery.xlsx',
    mimeType: 'application/octet-stream',
    buffer: workbook({ Delivery: rows }),
  };
  await app.logIn(seller);
  await app.chooseImportFile(file);

  await page.getByLabel('Kood').selectOption('SKU');
  await page.getByLabel('Kogus').selectOption('On hand');
  await app.button('Show preview').click();
  await page.getByLabel('Quantities').selectOption('Add to the stock');
  await expect(app.card('To change').getByRole('listitem')).toHaveText([
    'Price 10.00 → 12.50',
    'On hand 10 → 15',
  ]);
  await figures(app, 'Preview').toHaveText(['1', '1', '0', '1']);
  await app.button('Import 2 products').click();
  await figures(app, 'Import finished').toHaveText(['1', '1', '0', '1']);
  expect(await seller.product(mug)).toMatchObject({ price: '12.50', quantity: 15 });

  expect(await app.download(app.button('Download refused rows'))).toEqual({
    name: 'delivery-refused.csv',
    text: expect.stringMatching(/Problem,Kood,Title,Price,Kogus\r\n"Row 5: .*,HAT,Hat,free,1\r\n$/),
  });

  await page.getByRole('link', { name: 'Import another file' }).click();
  await page.getByRole('link', { name: 'delivery.xlsx' }).click();
  await app.button('Undo').click();
  await app.button('Undo import').click();
  await figures(app, 'Import undone').toHaveText(['1', '1', '0']);
  expect((await seller.pull()).products).toMatchObject([{ price: '10.00', quantity: 10 }]);
  expect((await seller.get('/api/file-mappings?kind=products')).mappings).toMatchObject([
    { columns: { Kood: 'sku' } },
  ]);
});

test('sales are asked about, go into a named channel, and can be deleted there', async ({
  app,
  page,
  seller,
}) => {
  await seller.addProduct('MUG', 10);
  await app.logIn(seller, '/orders/metrics-import');
  const choose = (text) =>
    page.locator('input[type=file]').setInputFiles({ ...csvFile(text), name: 'till.csv' });

  await choose('SKU,Units sold\nMUG,3');
  await app.fill({ 'Day of the sales': '2026-05-01' });
  await app.button('Use this day').click();
  await expect(app.card('Preview')).toContainText('May 1, 2026');
  await app.button('Choose another file').click();

  await choose('Date,SKU,Qty,Price\n03/04/2026,MUG,3,10\n05/04/2026,MUG,-1,10\n05/04/2026,CAP,1,5');
  await page.getByRole('button', { name: /^Day first/ }).click();
  await expect(app.card('Items that match no product')).toContainText('CAP');
  await page.getByLabel('Metrics channel').selectOption('A new channel…');
  await app.fill({ 'Channel name': 'Market stall' });
  await app.button('Import 3 lines').click();
  await expect(page.getByText('Successfully imported sales metrics.')).toBeVisible();

  await page.getByRole('link', { name: 'Open Market stall' }).click();
  await expect(app.card('By month').getByRole('cell')).toHaveText([
    'April 2026',
    '3',
    '3',
    '$25.00',
  ]);
  await expect(app.card('Best sellers')).toContainText('Title of MUG');
  await app.button('Delete till.csv').click();
  await app.button('Delete import').click();
  await expect(page.getByRole('heading', { name: 'No sales in this channel' })).toBeVisible();
});

test('a later sales file shows what it corrects and cancels', async ({ app, page, seller }) => {
  const sheet = (...rows) => ['Date,Order,SKU,Title,Qty,Price,Status', ...rows].join('\n');
  await previewAndImport(seller, sheet('2026-03-01,1,MGU,Mug,1,10,', '2026-03-01,2,CAP,Cap,1,5,'));
  await app.logIn(seller, '/orders/metrics-import');
  const later = sheet('2026-03-02,1,MUG,Mug,1,10,', '2026-03-01,2,CAP,Cap,1,5,Cancelled');
  await page.locator('input[type=file]').setInputFiles(csvFile(later));
  await expect(app.card('Preview')).toContainText(/Corrected\s*1\s*Now cancelled\s*1/);
  await app.button('Import 2 lines').click();
  await expect(page.getByText('Successfully imported sales metrics.')).toBeVisible();
});

test('lists export as text that a spreadsheet does not run, and the products import again with no change', async ({
  app,
  page,
  seller,
}) => {
  const { vendor } = await seller.post('/api/vendors', { name: '=Acme', phone: '+44 20 7946' });
  await seller.addProduct('0017', 4, { title: '@Anvil', vendor_id: vendor.id });
  await seller.addProduct('MUG', 1);
  await app.logIn(seller, '/products/vendors');
  await expect(app.row('=Acme')).toBeVisible();
  expect((await app.download()).text).toContain(`"'=Acme",,,"'+44 20 7946"`);

  await app.goTo(`/products/vendors/${vendor.id}`);
  expect((await app.download()).text).toContain(`0017,"'@Anvil",,4,0`);

  await app.goTo('/products/list');
  const { text } = await app.download();
  expect(text).toContain(`'0017,"'@Anvil",Active,10.00`);
  await app.row('MUG').locator('label').click();
  expect((await app.download(app.button('Export'))).text).not.toContain('Anvil');

  await app.chooseImportFile(csvFile(text));
  await figures(app, 'Preview').toHaveText(['0', '0', '2', '0']);
  await expect(page.getByText('Packhouse product export')).toBeVisible();
});
