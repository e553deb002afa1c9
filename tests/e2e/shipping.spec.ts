import { MINUTE_MS } from '../../src/domain/time.ts';
import { StampsSimulator } from '../../src/simulators/postage/stamps.ts';
import { eventually } from '../support/eventually.ts';
import { connectPostage, HOME, pagesOf, shippingSettings } from '../support/shipping-desk.ts';
import { expect, test as base } from './fixtures.ts';

const test = base.extend({
  async stamps({ server }, use) {
    const stamps = await new StampsSimulator(server.clock).listen();
    await use(stamps);
    await stamps.stop();
  },
});

/** Presses a print button, and gives the pages of the PDF that it opens in a tab. */
async function print({ page, url }, name) {
  await page.evaluate(() => {
    globalThis.opened = new Promise((resolve) => (globalThis.open = (to) => !resolve(to)));
  });
  await page.getByRole('button', { name, exact: true }).click();
  const response = await fetch(url + (await page.evaluate(() => globalThis.opened)));
  return pagesOf(await response.arrayBuffer());
}

test('a domestic, an APO and a Canadian order go from Ready to printed labels, and their tracking to the channel', async ({
  app,
  page,
  server,
  seller,
  stamps,
}) => {
  const mug = await seller.addProduct('MUG', 10, { weight: 12, weightUnit: 'oz' });
  const store = await server.storefront([mug]);
  await seller.connect(store);
  await seller.post('/api/configurations/batch', shippingSettings());
  const sold = [
    ['12 Maple Avenue', 'Portland', 'OR', '97205', 'US'],
    ['Unit 2050 Box 4190', 'APO', 'AE', '09012', 'US'],
    ['1 Quay Road', 'Halifax', 'NS', 'B3H 1A1', 'CA'],
    ['1 Nowhere Lane', 'Nowhere', 'OR', '00000', 'US'],
  ].map(([line1, city, region, postal_code, country]) =>
    store.shop.sell({
      items: [{ listingId: 'MUG', quantity: 1 }],
      address: { name: `Buyer in ${city}`, line1, city, region, postal_code, country },
    }),
  );
  await eventually(async () => (await seller.orders()).length === sold.length);
  server.simulate(seller, stamps);

  await app.logIn(seller);
  await page.getByRole('link', { name: 'Open Postage' }).click();
  await app.button('Switch on').click();
  const { clientId, clientSecret } = stamps.settings;
  await app.fill({ 'Client ID': clientId, 'Client secret': clientSecret });
  await app.button('Connect Stamps.com').click();
  await app.button('Sign in to Stamps.com').click();
  const loginUrl = await page.getByRole('link', { name: /^Open Stamps/ }).getAttribute('href');
  await app.open(stamps.consent(loginUrl).replace('https://localhost', ''));
  await app.button('Add funds').click();
  await app.fill({ Amount: '50' });
  await app.button('Pay $50.00').dblclick();
  await expect(app.card('Stamps.com')).toContainText('$300.00');
  await app.button('Add package').click();
  await app.fill({ Name: 'Box', 'Empty weight (oz)': '3' });
  await app.fill({ 'Length (in)': '9', 'Width (in)': '6', 'Height (in)': '4' });
  await app.button('Save').click();
  await expect(app.button('Save')).toBeHidden();
  await page.getByText('Add funds automatically').click();
  await app.fill({ 'Keep at least': '290' });
  await app.button('Save').click();
  await expect(app.button('Save')).toBeHidden();

  await app.goTo('/orders/shipping');
  await app.row('Halifax').getByRole('link').click();
  await expect(page.getByLabel('Description')).toHaveValue('Title of MUG');
  await app.fill({ 'HS code': '6912.00', 'Insure for (USD)': '10' });
  await app.button('Get rates').click();
  await app.button('Buy label for $18.95').dblclick();
  expect(await print(app, 'Print customs form')).toEqual(['612x792']);

  await page.goBack();
  await app.button('Rate 3 orders').click();
  await expect(app.row('Nowhere')).toContainText('The address was not found');
  await app.button('Buy 2 labels for $13.20').click();
  await app.button('Pay $13.20').click();
  expect(await print(app, 'Print 3 labels')).toEqual(Array(3).fill('288x432'));
  await page.getByLabel('Paper').selectOption('Letter');
  expect(await print(app, 'Print 2 customs forms')).toHaveLength(2);
  expect(await print(app, 'Print 3 labels')).toEqual(Array(3).fill('612x792'));
  await app.button('Mark 3 orders shipped').click();

  expect(stamps.office.topUpsCents).toEqual([5000, 10_000]);
  expect(stamps.office.labels.map(({ piece }) => piece.ounces)).toEqual([15, 15, 15]);
  for (const { id, address } of sold.slice(0, 3)) {
    const label = stamps.office.labels.find(({ piece }) => piece.to.city === address.city);
    await expect
      .poll(() => JSON.stringify(store.shop.orders.get(id)))
      .toContain(label.trackingNumber);
  }
});

test('a lost answer buys once, a doubt is put to the seller, a refund is pending, and offline only typing works', async ({
  app,
  page,
  network,
  server,
  seller,
  stamps,
}) => {
  await connectPostage(server, seller, stamps);
  const mug = await seller.addProduct('MUG', 10, { weight: 12, weightUnit: 'oz' });
  const order = await seller.addOrder(mug, 1, { shippingAddress: HOME });
  await app.logIn(seller, `/orders/${order.id}`);
  await page.getByRole('link', { name: 'Buy label' }).click();
  await page
    .getByRole('radio', { name: /12 MAPLE AVE\b/ })
    .last()
    .check();
  await app.button('Use this address').click();
  await expect(app.card('Address').getByRole('radio')).toHaveCount(0);

  await app.button('Get rates').click();
  network.onNext(`/api/shipping/${order.id}/purchase`, (call) => call.deliverOnly().then(call.cut));
  await app.button('Buy label for $6.60').click();
  await app.button('Add another parcel').click();
  await app.button('Get rates').click();
  stamps.intercept = ({ url }) => (url.pathname.endsWith('/labels') ? 502 : undefined);
  await app.button('Buy label for $6.60').click();
  await expect(app.card('Labels')).toContainText('Waiting for the provider');
  stamps.outage = 401;
  server.clockOffsetMs += MINUTE_MS;
  await app.button('Say what happened').click();
  await page.getByLabel('It was not charged').check();
  await app.button('Save answer').click();
  stamps.outage = undefined;

  await app.button('Cancel label').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel label' }).click();
  await expect(app.card('Labels')).toContainText('refund pending');
  expect(stamps.office.labels).toMatchObject([
    { state: 'void', piece: { to: { street: '12 MAPLE AVE' } } },
  ]);

  await app.button('Get rates').click();
  await expect(app.card('Rates')).toBeVisible();
  network.down = true;
  await app.button('Add tracking number').click();
  await app.fill({ 'Tracking number': 'TYPED-1' });
  await app.button('Add number').click();
  await expect(page.getByText('Labels cannot be bought offline')).toBeVisible();
  await expect(app.button('Buy label for $6.60 (online only)')).toBeDisabled();
  await expect(app.card('Shipping')).toContainText('TYPED-1');
});
