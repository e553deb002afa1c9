import { expect, test } from './fixtures.ts';

test('the dashboard follows a sale, charts chosen days, and keeps its figures offline', async ({
  app,
  network,
  page,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 10);
  await seller.addOrder(mug, 3, { created_at: '2025-03-10T15:00:00Z' });
  await app.logIn(seller);
  const chart = page.getByRole('figure', { name: 'Order Count & Value' });
  const lastDay = async (text) => {
    await expect(async () => {
      await chart.blur();
      await chart.press('ArrowLeft');
      await expect(chart.getByRole('status')).toHaveText(text, { timeout: 200 });
    }).toPass({ timeout: 20_000 });
  };

  await seller.addOrder(mug, 2);
  await expect(app.row('Last 24 Hours').getByRole('cell')).toHaveText([
    'Last 24 Hours',
    '1',
    '$20.00',
  ]);
  await lastDay(/Orders 1Value \$20\.00/);

  await app.button('Date range: Last 30 Days').click();
  await app.fill({ From: '2025-03-01' });
  for (const day of [/March 3, 2025/, /March 10, 2025/])
    await page.getByRole('button', { name: day }).click();
  await app.button('Apply').click();
  await lastDay('Mar 10, 2025Orders 1Value $30.00');

  await app.card('Orders').getByRole('link', { name: 'Pending' }).click();
  await expect(page.getByRole('heading', { name: 'Pending Orders' })).toBeVisible();
  network.down = true;
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(app.card('Order Count & Value')).toContainText(
    /Mar 3\s–\s10, 2025.*Last updated: just now/,
  );
  await expect(app.row('Last 24 Hours')).toContainText('$20.00');
});

test('a reorder suggestion shows its sum, and becomes a purchase order', async ({
  app,
  page,
  seller,
}) => {
  const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods', lead_time: 5 });
  await seller.addOrder(await seller.addProduct('MUG', 10, { vendor_id: vendor.id }), 2);
  await app.logIn(seller, '/reports/sales-velocity');
  await expect(app.row('MUG')).toContainText('4 days');
  expect((await app.download()).text).toContain('MUG,Title of MUG,2,1,2,0,,8,0,4');

  await seller.addOrder(await seller.addProduct('CAP', 10), 1);
  await page.getByRole('link', { name: 'Reorder' }).click();
  await expect(page.getByText('1 product cannot be ordered without a vendor.')).toBeVisible();
  await app.row('CAP').getByRole('button', { name: 'Set vendor' }).click();
  await page.getByLabel('Preferred vendor').selectOption('Tarn Goods');
  await app.button('Change 1 product').click();
  await expect(app.row('CAP')).toContainText('Tarn Goods');
  await app.button('Why 62 of MUG').click();
  await expect(page.getByRole('definition')).toHaveText(['70', '0', '−8', '0', '62']);
  await page.keyboard.press('Escape');
  await page.getByLabel('Search reorder suggestions').fill('cap');
  await expect(page.getByLabel('1 of 1 ticked')).toBeChecked();
  await app.button('Draft 1 purchase order').click();
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await page.getByLabel('Search reorder suggestions').clear();
  await expect(app.row('MUG')).toBeVisible();
  await page.getByText('1 of 1 ticked').click();
  await expect(app.button('Draft purchase orders')).toBeDisabled();
  await page.getByText('0 of 1 ticked').click();
  await app.button('Draft 1 purchase order').click();
  await expect(page.getByText('Nothing needs ordering')).toBeVisible();

  await app.button('Show').last().click();
  await app.row('Draft').first().getByRole('link').click();
  await app.button('Mark as ordered').click();
  await expect(page.getByText('Open', { exact: true })).toBeVisible();
});
