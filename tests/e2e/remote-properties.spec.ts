import { AxeBuilder } from '@axe-core/playwright';
import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { expect, test } from './fixtures.ts';

test("a seller reads a listing's issue, mends it in a draft, and sends that", async ({
  app,
  page,
  seller,
  server,
}) => {
  const amazon = await new AmazonSimulator({ name: 'Fern & Ridge', clock: server.clock }).listen();
  server.storefronts.push(amazon);
  server.simulate(seller, amazon);
  const listing = amazon.shop.list({ sku: 'MUG/12 oz', title: 'Mug', price: '9.00', quantity: 4 });
  const mug = await seller.addProduct('MUG', 4);
  const body = { type: 'amazon', internalName: 'Amazon US', settings: amazon.settings };
  const { channel } = await seller.post('/api/channels', body);
  await seller.post(`/api/product/${mug.id}/listings`, {
    channel: channel.id,
    locator: listing.sku,
  });

  await app.logIn(seller, `/products/${mug.id}`);
  await app.card('Listings').getByRole('link', { name: 'Amazon US' }).click();
  await app.button('Request fresh report').click();
  await expect(page.getByText('This listing has an issue')).toBeVisible();
  await expect(app.card('Shipping')).toContainText('12 Ounces');

  await page.getByRole('link', { name: 'Edit properties' }).click();
  await page.getByLabel('Country of Origin').selectOption('Portugal');
  await app.button('Add to Bullet Point').click();
  await app.fill({ 'Bullet Point 3': 'Holds 12 oz', 'Number of Items': 'two' });
  await app.button('Save draft').click();
  await expect(page.getByText('3 saved changes')).toBeVisible();

  await page.reload();
  await app.button('Send').click();
  await expect(page.getByLabel('Number of Items', { exact: true })).toHaveAccessibleDescription(
    'Give a number.',
  );
  await expect(page).toHaveTitle('Remote Update MUG/12 oz · Packhouse');
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);

  await app.button('Undo the change to Number of Items').click();
  await app.button('Send').click();
  await expect(page.getByText('Amazon US shows the changes')).toBeVisible();
  await expect(page.getByText('This listing has an issue')).toBeHidden();
  expect(amazon.listings.attributes.of(listing)).toMatchObject({
    country_of_origin: [{ value: 'PT' }],
    bullet_point: [{ value: 'Made in small batches' }, {}, { value: 'Holds 12 oz' }],
  });
});
