import { expect, test } from './fixtures.ts';

const choose = (page, label, option) =>
  page.getByLabel(label, { exact: true }).selectOption(option);

test("a seller prices a tag's products by formula, changes a constant, and restocks their packs", async ({
  app,
  page,
  seller,
  server,
}) => {
  const { tag } = await seller.post('/api/tags', { name: 'Kitchen' });
  const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods' });
  const mug = await seller.addProduct('MUG', 0, {
    pieceCost: '4',
    vendor_id: vendor.id,
    tags: [tag.id],
  });
  const bowl = await seller.addProduct('BOWL', 5, { pieceCost: '9', tags: [tag.id] });
  const cap = await seller.addProduct('CAP', 5, { pieceCost: '1' });
  const storefront = await server.storefront([
    mug,
    bowl,
    cap,
    await seller.addPack('PAIR', [[mug, 2]]),
  ]);
  await seller.connect(storefront);
  const prices = () => ['MUG', 'BOWL', 'CAP'].map((sku) => storefront.shop.listings.get(sku).price);
  const impact = app.card('What saving would change');
  const navigation = page.getByRole('navigation');

  await app.logIn(seller, '/settings/products');
  await app.button('Add constant').click();
  await app.fill({ Name: 'VAR_MARKUP', Value: '2' });
  await app.button('Save').click();
  await expect(page.getByText('Successfully updated the constant values.')).toBeVisible();

  await app.goTo('/products/calculators');
  for (const [name, sets, formula] of [
    ['Landed', 'Cost', '{pieceCost} + 1'],
    ['Retail', 'Base price', '{cost} * VAR_MARKUP'],
    ['Fees', 'Listing price', 'price({price} * 1.2, 0.99, up)'],
  ]) {
    await navigation.getByRole('link', { name: 'Calculators' }).click();
    await page.getByRole('link', { name: 'New calculator' }).click();
    await choose(page, 'Sets', sets);
    await app.fill({ Formula: formula, Name: name });
    await app.button('Save').click();
    await expect(page.getByText(`${name} saved.`)).toBeVisible();
  }

  await navigation.getByRole('link', { name: 'All Products' }).click();
  await choose(page, 'Tag', 'Kitchen');
  await expect(page.getByRole('row')).toHaveText([/SKU/, /BOWL/, /MUG/]);
  await page.getByRole('columnheader').first().locator('label').click();
  await app.button('Set calculators').click();
  await choose(page, 'Cost calculator', 'Landed');
  await choose(page, 'Base price calculator', 'Retail');
  await choose(page, 'Listing calculator', 'Fees');
  await expect(impact).toContainText('$10.00 → $24.99');
  await app.button('Reprice 2 products').click();
  await expect(page.getByText('Repriced: 3 prices and 2 costs changed')).toBeVisible();
  await expect.poll(prices).toEqual(['12.99', '24.99', '10.00']);

  await app.goTo('/settings/products');
  await app.fill({ Value: '3' });
  await expect(
    impact.getByRole('list', { name: 'Largest rises' }).getByRole('listitem'),
  ).toHaveText([
    /BOWL.*\$24\.99 → \$36\.99/,
    /BOWL.*\$20\.00 → \$30\.00/,
    /MUG.*\$12\.99 → \$18\.99/,
    /MUG.*\$10\.00 → \$15\.00/,
  ]);
  expect(prices()).toEqual(['12.99', '24.99', '10.00']);
  await app.button('Save').click();
  await expect.poll(prices).toEqual(['18.99', '36.99', '10.00']);

  await app.goTo('/products/purchase-orders');
  await app.button('New purchase order').click();
  await app.button('Create order').click();
  await app.button('Add line').click();
  await app.fill({ 'Find a product to order': 'mug' });
  await app.button('Choose MUG').click();
  await app.fill({ Quantity: '24' });
  await app.button('Save line').click();
  await app.button('Receive').click();
  await app.fill({ 'Arrived: Title of MUG': '12' });
  await app.button('Receive 12 units').click();
  await expect.poll(() => storefront.shop.listings.get('PAIR').quantity).toBe(6);
  expect(await seller.product(mug)).toMatchObject({ on_hand: 12, incoming: 12 });
});
