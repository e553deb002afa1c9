import { OrderStatus } from '../../src/domain/orders/status.ts';
import { expect, SIZES, test } from './fixtures.ts';

test.use(SIZES.tablet);

async function scan(page, ...codes) {
  for (const code of codes) {
    await page.keyboard.type(code);
    await page.keyboard.press('Enter');
  }
}

test('a location is counted offline by scanner, through a reload, while orders ship @installed', async ({
  app,
  page,
  context,
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG', 6, { location: 'A1-1', barcodes: ['0412345'] });
  const cap = await seller.addProduct('CAP', 20, { location: 'A1-2' });
  const lost = await seller.addProduct('LOST', 2, { location: 'A1-2' });
  const stray = await seller.addProduct('STRAY', 7, { location: 'A10-1' });
  const boxed = await seller.addOrder(mug, 2);
  await seller.mark(boxed, OrderStatus.Packed);
  await app.logIn(seller, '/products/count');
  await app.installed();
  await expect(page.getByRole('link', { name: /A1-1/ })).toBeVisible();
  await context.setOffline(true);

  await scan(page, 'A1');
  await expect(page.getByText('0 of 3 products counted')).toBeVisible();
  await scan(page, '0412345', 'mug', 'STRAY');
  await expect(page.getByText('Not counted: STRAY belongs in A10-1')).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Counted: MUG')).toHaveValue('2');
  // The shelf should hold four, since two are in a box. One is missing.
  await scan(page, '0412345');
  await expect(page.getByText('MUG: 3 of 4')).toBeVisible();

  // Five caps leave before they are counted, and a mug after it was. The device hears of neither.
  server.clockOffsetMs = 60_000;
  await seller.mark(await seller.addOrder(cap, 5), OrderStatus.Shipped);
  await seller.mark(await seller.addOrder(mug, 1), OrderStatus.Shipped);
  await seller.mark(boxed, OrderStatus.Shipped);
  server.clockOffsetMs = 120_000;
  await page.clock.setSystemTime(Date.now() + 120_000);
  await app.fill({ 'Counted: CAP': '15' });
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 of 3 products counted')).toBeVisible();
  // The missing mug turns up. The one that shipped is still among the three counted.
  await scan(page, 'MUG');
  await expect(page.getByText('MUG: 4 of 4')).toBeVisible();

  await app.button('Finish').click();
  await page.getByText('Count the other 1 product as 0').click();
  await app.button('Save count').click();
  await app.expectSync('Offline, 3 waiting');
  await context.setOffline(false);
  await app.expectSync('Online');
  const onHand = async (product) => (await seller.product(product)).on_hand;
  expect(await Promise.all([mug, cap, lost, stray].map(onHand))).toEqual([3, 15, 0, 7]);
});

test('slips of the hand or the scanner never become a count', async ({ app, page, seller }) => {
  await seller.addProduct('CAP', 20, { location: 'A1' });
  await seller.addProduct('1042', 5, { location: 'A1' });
  const [cap, numbered] = [page.getByLabel('Counted: CAP'), page.getByLabel('Counted: 1042')];
  await app.logIn(seller, '/products/count?area=A1');

  await cap.focus();
  await scan(page, '1042');
  await expect(numbered).toHaveValue('1');
  await expect(cap).toHaveValue('');
  await app.button('One fewer').click();
  await expect(page.getByText('0 of 2 products counted')).toBeVisible();

  await cap.focus();
  await scan(page, '1.5');
  await expect(page.getByText('1.5 is neither a whole number')).toBeVisible();
  await cap.fill('18');
  await scan(page, '1042');
  await expect(numbered).toHaveValue('1');
  await expect(cap).toHaveValue('18');
});

test('a typed figure outlasts scrolling its row away', async ({ app, page, seller }) => {
  const rows = Array.from({ length: 80 }, (_, index) => `P${index},Part,1,A1-${index}`);
  await seller.importFile(['sku,title,quantity,location', ...rows].join('\n'));
  await app.logIn(seller, '/products/count?area=A1');

  await app.fill({ 'Counted: P0': '7' });
  await page.getByLabel('Counted: P0').hover();
  await page.mouse.wheel(0, 5000);
  await expect(page.getByText('1 of 80 products counted')).toBeVisible();
});
