import {
  addCalculator,
  BASE,
  calcField,
  productField,
  setPricingSettings,
} from '../support/pricing.ts';
import { expect, test } from './fixtures.ts';

async function writeCalculator(app, name, sets, formula) {
  await app.goTo('/products/calculators');
  await app.page.getByRole('link', { name: 'New calculator' }).click();
  await app.page.getByLabel('Sets').selectOption(sets);
  await app.button('Use this example').click();
  await expect(app.page.getByLabel('Formula', { exact: true })).toHaveValue(/\{\w+\}/);
  await app.fill({ Formula: formula, Name: name });
}

async function save(app, name) {
  await app.button('Save').click();
  await expect(app.page.getByText(`${name} saved.`)).toBeVisible();
}

test('a seller chains three calculators, previews a change, and the storefront gets the new price', async ({
  app,
  page,
  seller,
  server,
}) => {
  await setPricingSettings(seller, {
    constants: { VAR_MARKUP: '2' },
    custom_calc_fields: [calcField('freight', { label: 'Freight', default: '1' })],
  });
  const mug = await seller.addProduct('MUG', 5, { pieceCost: '4' });
  const storefront = await server.storefront([mug]);
  await seller.connect(storefront);
  const storePrice = () => storefront.shop.listings.get('MUG').price;
  const impact = app.card('What saving would change');
  await app.logIn(seller);

  await writeCalculator(app, 'Landed', 'Cost', '{pieceCost} + {freight}');
  await expect(app.card('Live result')).toContainText(/\$5\.00.*pieceCost4\.00freight1/);
  await save(app, 'Landed');
  await writeCalculator(app, 'Retail', 'Base price', '{cost} * VAR_MARKUP');
  await expect(app.card('Live result')).toContainText('Variable has no value: cost');
  await save(app, 'Retail');

  await app.goTo(`/products/${mug.id}`);
  await page.getByLabel('Cost calculator').selectOption('Landed');
  await page.getByLabel('Base price calculator').selectOption('Retail');
  await app.fill({ Freight: '2' });
  await expect(app.card('Calculators')).toContainText('$10.00 would become $12.00.');
  await save(app, 'MUG');
  await expect.poll(storePrice).toBe('12.00');

  for (const [markup, change, price] of [
    ['4', '$12.00 → $24.00', '24.00'],
    ['2', '$24.00 → $12.00', '12.00'],
  ]) {
    await app.goTo('/settings/products');
    await app.fill({ Value: markup });
    await expect(impact).toContainText(change);
    await app.button('Save').click();
    await expect(app.button('Save')).toBeHidden();
    await expect.poll(storePrice).toBe(price);
  }

  await writeCalculator(app, 'Fees', 'Listing price', 'price({price} * 1.2, 0.99, up)');
  await page.getByRole('group').getByText('Web store').click();
  await expect(impact).toContainText('$12.00 → $14.99');
  await save(app, 'Fees');
  await expect(page.getByText('Repriced: 1 price and 0 costs changed')).toBeVisible();
  await expect.poll(storePrice).toBe('14.99');

  await app.goTo('/products/calculators');
  await expect(app.row('Fees')).toContainText('1 listing');
  await page.getByRole('link', { name: 'Retail' }).click();
  await app.fill({ Formula: '{cost} * 0.5' });
  await expect(impact.getByRole('list', { name: 'Below cost' })).toContainText('$3.99 costs $6.00');
  await app.fill({ Formula: '{cost} - 6' });
  await expect(impact).toContainText('The result is zero or less');
  await app.fill({ Formula: '{cost} * 3' });
  await expect(impact.getByRole('list', { name: 'Largest rises' })).toContainText(
    '$14.99 → $21.99',
  );
  expect(storePrice()).toBe('14.99');
  await save(app, 'Retail');
  await expect.poll(storePrice).toBe('21.99');

  await app.goTo(`/products/${mug.id}`);
  await expect(app.card('Channel prices')).toContainText(
    /Fees, the channel's default.*\$21\.99.*72\.7%/,
  );
  await app.button('Change the price on Web store').click();
  await page.getByLabel('Priced by').selectOption('A price set by hand');
  await page.getByRole('dialog').getByLabel('Price', { exact: true }).fill('5');
  await app.button('Save price').click();
  await expect(app.card('Channel prices')).toContainText(/Set by hand.*Below cost/);
  await expect.poll(storePrice).toBe('5.00');
});

test('a custom field entered offline reprices on return, and deleting the calculator keeps that price @installed', async ({
  app,
  page,
  context,
  seller,
}) => {
  await setPricingSettings(seller, {
    custom_product_fields: [productField('fragile', 'checkbox', 'Fragile')],
  });
  const base = await addCalculator(seller, BASE, '10 + {fragile} * 2', { name: 'Careful' });
  const mug = await seller.addProduct('MUG', 5, { base_calc_id: base.id });
  await app.logIn(seller, `/products/${mug.id}`);
  await expect(app.card('Custom fields')).toBeVisible();

  await context.setOffline(true);
  await app.card('Custom fields').getByText('Fragile').click();
  await save(app, 'MUG');
  await context.setOffline(false);
  await expect(page.getByLabel('Price', { exact: true })).toHaveValue('12.00');

  await app.goTo(`/products/calculators/${base.id}`);
  await app.button('Delete Careful').click();
  await app.button('Delete calculator').click();
  await expect(page.getByText('No calculators yet')).toBeVisible();
  expect((await seller.product(mug)).price).toBe('12.00');
});
