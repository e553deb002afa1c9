import { OrderStatus } from '../../src/domain/orders/status.ts';
import { slipCode } from '../../src/domain/packing/codes.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { eventually } from '../support/eventually.ts';
import { logoForm } from '../support/images.ts';
import { expect, ordersToPack, statusesOf, test } from './fixtures.ts';

const { Ready, Packed, Shipped, Cancelled } = OrderStatus;

/** The size of each printed page, in points. */
async function printedPages(page) {
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  return [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)].map(
    ([, width, height]) => `${Math.round(Number(width))}x${Math.round(Number(height))}`,
  );
}

test("slips print offline with the logo and each channel's own texts, on each paper @installed", async ({
  app,
  page,
  network,
  seller,
  server,
}) => {
  const products = [];
  for (let shelf = 30; shelf >= 1; shelf--)
    products.push(await seller.addProduct(`P${31 - shelf}`, 9, { location: `A${shelf}` }));
  await seller.post('/api/configurations/batch', logoForm());
  await seller.post('/api/configurations/batch', {
    store_address: { company: 'Fern & Ridge', address: '410 Sawmill Road' },
    packing_footer: 'Thank you.',
  });
  const storefront = await server.storefront([products[0]]);
  const channel = await seller.connect(storefront);
  storefront.shop.sell({ items: [{ listingId: 'P1', quantity: 1 }] });
  await eventually(async () => (await seller.orders())[0]);
  const { order: long } = await seller.post('/api/orders/manual', {
    shippingAddress: { name: '<i>Ada</i>', address: '1 Quay', city: 'Halifax', country: 'CAN' },
    lines: products.map(({ id }) => ({ product_id: id, quantity: 1, price: '12.34' })),
  });

  await app.logIn(seller, `/account/channels/${channel.id}`);
  await app.fill({
    Title: 'Delivery note',
    'Store name and address': 'Kiosk\n2 Pier',
    'Text under the items': 'Returns are free.',
    Footer: 'Danke.',
  });
  await page.getByLabel('Logo', { exact: true }).selectOption('A logo of its own');
  await page.locator('input[type=file]').setInputFiles('public/icons/icon-512.png');
  await expect(page.getByAltText('Your logo')).toBeVisible();
  await app.button('Save').click();
  await app.installed();
  await expect
    .poll(async () => JSON.stringify(await app.stored(seller)))
    .toMatch(/Delivery note(.*?data:image\/png){2}/s);

  network.down = true;
  await app.open('/orders/packing-slips');
  const slips = page.getByRole('article');
  await page.emulateMedia({ media: 'print' });
  await expect(slips).toHaveText([
    /^Kiosk\s2 PierDelivery note.*Title of P1 .*Returns are free\.Danke\.$/s,
    /^Fern & Ridge\s410 Sawmill RoadPacking Slip.*<i>Ada<\/i>.*Canada.*P30A1.*P29A2.*P21A10.*Thank you\.$/s,
  ]);
  await expect(slips.last()).not.toContainText('12.34');
  await expect(slips.first().getByAltText('Logo')).toHaveJSProperty('naturalWidth', 512);
  await expect(slips.last().getByAltText('Logo')).toHaveJSProperty('naturalWidth', 192);
  await expect(
    slips.last().getByRole('img', { name: `Barcode ${slipCode(long.id)}` }),
  ).toBeVisible();
  await page.emulateMedia({ media: null });

  for (const [paper, size] of Object.entries({
    letter: '612x792',
    a4: '595x842',
    '4x6': '288x432',
  })) {
    await page.getByLabel('Paper').selectOption(paper);
    const pages = await printedPages(page);
    expect(new Set(pages)).toEqual(new Set([size]));
    expect(pages.length).toBeGreaterThan(2);
  }
  await page.reload();
  await expect(page.getByLabel('Paper')).toHaveValue('4x6');
});

test('printing marks only what may still ship, and an old order is fetched to print again', async ({
  app,
  page,
  context,
  seller,
  server,
}) => {
  const { orders } = await ordersToPack(seller, 4);
  server.clockOffsetMs = -40 * DAY_MS;
  await seller.mark(orders[0], Shipped);
  server.clockOffsetMs = 0;
  await seller.mark(orders[1], Cancelled);
  await context.addInitScript(() => (globalThis.print = () => (document.title = 'Printed')));
  const ids = orders.slice(0, 3).map(({ id }) => id);
  await app.logIn(seller, `/orders/packing-slips?orders=${ids}`);

  await expect(page.getByRole('article')).toHaveText([
    /A1.*Title of MUG/s,
    /Cancelled: do not ship.*A2/s,
    /A3/,
  ]);
  await page.getByLabel('After printing').selectOption('Mark Packed');
  await app.button('Print 3 slips').click();
  await expect(page).toHaveTitle('Printed');
  await expect.poll(() => statusesOf(seller)).toEqual([Shipped, Cancelled, Packed, Ready]);
});

test('slips beyond the first hundred print as a batch of their own, which alone is marked', async ({
  app,
  page,
  context,
  seller,
}) => {
  await ordersToPack(seller, 102);
  await context.addInitScript(() => {
    globalThis.printed = [];
    globalThis.print = () =>
      globalThis.printed.push(
        [...document.querySelectorAll('article dd strong')]
          .filter((number) => !number.closest('main'))
          .map((number) => number.textContent),
      );
  });
  const numbers = Array.from({ length: 102 }, (_, index) => `A${index + 1}`);
  await app.logIn(seller, '/orders/packing-slips');

  await app.button('Print 100 slips').click();
  await page.getByLabel('Orders', { exact: true }).selectOption('101 to 102');
  await page.getByLabel('After printing').selectOption('Mark Packed');
  await app.button('Print 2 slips').click();
  await expect
    .poll(async () => (await seller.orders(`status=${Packed}`)).map(({ number }) => number))
    .toEqual(['A101', 'A102']);
  expect(await page.evaluate(() => globalThis.printed)).toEqual([
    numbers.slice(0, 100),
    numbers.slice(100),
  ]);
  await expect(page.getByRole('article')).toHaveText([/A101/, /A102/]);
});

test('the pick list works offline, names what it leaves out, and keeps its ticks @installed', async ({
  app,
  page,
  network,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 9, { location: 'A10' });
  const cap = await seller.addProduct('CAP', 9, { location: 'A2' });
  const set = await seller.addPack('SET', [
    [mug, 2],
    [cap, 1],
  ]);
  const ids = [];
  for (const [index, product] of [set, mug, cap].entries())
    ids.push((await seller.addOrder(product, 1, { external_id: `A${index + 1}` })).id);
  await seller.mark({ id: ids[2] }, Packed);
  await app.logIn(seller);
  await app.installed();

  network.down = true;
  await app.open(`/orders/pick-list?orders=${ids}`);
  const rows = page.getByRole('list', { name: 'Items to pick' }).getByRole('listitem');
  await expect(rows).toHaveText([/^A2 .*CAP.*for A1 1$/, /^A10 .*MUG.*for A1 \(2\), A2 3$/]);
  await expect(page.getByText('A3 (Packed)')).toBeVisible();
  await rows.first().click();
  await page.reload();
  await expect(page.getByLabel('Picked: Title of CAP')).toBeChecked();
  await expect(page.getByLabel('Picked: Title of MUG')).not.toBeChecked();
  expect(await printedPages(page)).toEqual(['612x792']);

  await rows.last().click();
  await seller.addOrder(mug);
  network.down = false;
  await app.goTo('/orders');
  await expect.poll(async () => (await app.stored(seller)).orders.length).toBe(4);
  await app.goTo('/orders/pick-list');
  await expect(rows).toHaveText([/CAP.* 1$/, /MUG.* 4$/]);
  await expect(page.getByLabel('Picked: Title of CAP')).toBeChecked();
  await expect(page.getByLabel('Picked: Title of MUG')).not.toBeChecked();
});
