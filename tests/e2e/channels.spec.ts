import { EtsySimulator } from '../../src/simulators/etsy/simulator.ts';
import { expect, test } from './fixtures.ts';

test('a seller confirms a large change, repairs drift, pauses and deletes a channel', async ({
  app,
  page,
  seller,
  server,
}) => {
  const products = [];
  for (let number = 1; number <= 20; number++)
    products.push(await seller.addProduct(`P${number}`, 5));
  const store = await server.storefront(products);
  const channel = await seller.connect(store);
  const first = store.shop.listings.get('P1');
  await app.logIn(seller, `/account/channels/${channel.id}`);

  await seller.post('/api/products/bulk', {
    product_ids: products.map(({ id }) => id),
    changes: { status: 'archive' },
  });
  await expect(page.getByText('A large change is waiting')).toBeVisible();
  await expect(app.button('Notifications: 1')).toBeVisible();
  await expect(app.button('Dismiss message')).toHaveCount(0);
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(page.getByText('Web store needs attention')).toBeVisible();
  await page.getByRole('link', { name: 'Open channel', exact: true }).click();
  await app.button('Review changes').click();
  await expect(page.getByRole('dialog').getByRole('definition')).toHaveText(['20', '0', '0', '0']);
  expect(first.quantity).toBe(5);
  await app.button('Send these changes').click();
  await expect(app.card('Health').getByText(/^0 listings, 0 shipments/)).toBeVisible();
  expect(first.quantity).toBe(0);

  first.quantity = 9;
  await app.button('Compare now').click();
  await expect(app.card('Log')).toContainText('Differing from Packhouse: 1.');
  await app.button('Review changes').click();
  await expect(app.row('Title of P1')).toContainText('9 → 0');
  const exporting = page.getByRole('dialog').getByRole('button', { name: 'Export CSV' });
  expect((await app.download(exporting)).text).toContain('P1,Title of P1,9,0,10.00,10.00');
  await app.button('Repair them').click();
  await expect.poll(() => first.quantity).toBe(0);

  await app.button('Pause').click();
  await expect(page.getByText('This channel is paused')).toBeVisible();
  await app.button('Delete Web store').click();
  await app.button('Delete channel').click();
  await expect(page.getByText('No channels yet')).toBeVisible();
});

test('a seller connects Etsy from its own form, by pasting the address that signing in led to', async ({
  app,
  page,
  seller,
  server,
}) => {
  const etsy = await new EtsySimulator({ name: 'FernAndRidge', clock: server.clock }).listen();
  server.storefronts.push(etsy);
  server.simulate(seller, etsy);
  await app.logIn(seller, '/account/channels');
  await app.button('Add channel').click();
  await page.getByLabel('Platform').selectOption('Etsy');
  await expect(page.getByRole('dialog')).toContainText(
    'Add https://localhost/account/channels/signed-in',
  );
  await expect(page.getByRole('dialog')).toContainText('Quantities stop at 999.');
  await app.fill({
    Name: 'Etsy shop',
    Keystring: etsy.settings.keystring,
    'Shared secret': etsy.settings.sharedSecret,
  });
  await app.button('Connect').click();

  // The link leads to the real Etsy, so it is read and never followed.
  const signIn = async (button) => {
    await app.button(button).click();
    return etsy.consent(
      await page.getByRole('link', { name: 'Open Etsy in a new tab' }).getAttribute('href'),
    );
  };
  await app.fill({ 'Address of that page': await signIn('Sign in to Etsy') });
  await app.button('Finish signing in').click();
  await expect(page.getByText('Etsy · FernAndRidge')).toBeVisible();
  await expect(app.card('Limits of this channel')).toContainText('Quantities stop at 999.');

  // With a public address, the platform sends the browser here.
  const { pathname, search } = new URL(await signIn('Sign in again'));
  await app.open(pathname + search);
  await expect(app.card('Log').getByText('signed in to FernAndRidge')).toHaveCount(2);
});
