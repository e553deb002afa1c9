import { readFile } from 'node:fs/promises';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS } from '../../src/domain/time.ts';
import { write, systemActor } from '../../src/server/context.ts';
import { setOrderStatus } from '../../src/server/features/orders/commands.ts';
import { createManualOrder } from '../../src/server/features/orders/manual.ts';
import { expect, ordersToPack, statusesOf, test, withoutBackgroundSync } from './fixtures.ts';

const { Ready, Packed, Shipped, Cancelled, Waiting } = OrderStatus;
const MAYA = {
  name: 'Maya Chen',
  address: '12 Maple Avenue',
  city: 'Portland',
  postalCode: '97205',
};

const go = (app, name) =>
  app.page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).click();
const numbers = (app) => app.page.getByRole('rowgroup').getByRole('link');
const choose = (app, name) =>
  app.page.locator('label', { has: app.page.getByLabel(name, { exact: true }) }).click();

async function fromMenu(app, name) {
  await app.button('More actions').click();
  await app.page.getByRole('menuitem', { name }).click();
}

async function exported(app) {
  const download = app.page.waitForEvent('download');
  await app.button('Export CSV').click();
  return (await readFile(await (await download).path(), 'utf8')).trim().split(/\r?\n/);
}

test('S3: an order is entered by hand, corrected, shipped in two parts, returned and cancelled', async ({
  app,
  page,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 100);
  await app.logIn(seller, '/orders');
  await page.getByRole('link', { name: 'New order' }).click();
  await app.button('Create order').click();
  await expect(page.getByRole('alert')).toHaveText([
    /Add at least one product/,
    /a street and a city/,
  ]);

  await app.fill({ 'Add a product': 'mug' });
  await app.button('Choose MUG').click();
  await app.fill({
    Quantity: '3',
    Personalisation: '<b>Ada</b>',
    'Contact name': 'Teo Sato',
    Street: 'Unit 20 Box 4',
    City: 'FPO',
    Phone: '5035550142',
    'Shipping paid': '4.5',
    'Gift message': 'Come home soon',
  });
  await page.getByLabel('State or province').selectOption('AP');
  await app.button('Create order').click();
  await expect(app.card('Items')).toContainText(/<b>Ada<\/b>.*Total\$34\.50/);
  await expect(app.card('Gift message')).toContainText('Come home soon');
  await expect(app.card('Ship to')).toContainText(/FPO AP.*Military.*\(503\) 555-0142/);

  await app.button('Edit address').click();
  await page.getByLabel('Country').selectOption('Canada');
  await app.fill({ City: 'Victoria' });
  await app.button('Save address').click();
  await expect(app.card('Ship to')).toContainText(/VictoriaCanadaInternational/);

  await fromMenu(app, 'Ship part of the order');
  await app.fill({ 'Ship now': '2' });
  await app.button('Ship units').click();
  await fromMenu(app, 'Undo a part shipment');
  await app.fill({ 'Not shipped': '1' });
  await app.button('Undo shipment').click();
  await expect(app.card('Items')).toContainText('1 already shipped');
  await fromMenu(app, 'Mark shipped');
  await expect(app.button('Edit address')).toBeHidden();
  await expect(app.card('Shipping')).toContainText('Shipped');

  await app.button('Record a return').click();
  await app.fill({ Restock: '3', Scrap: '1' });
  await app.button('Record return').click();
  await expect(page.getByText('Only 3 can come back.')).toHaveCount(2);
  await app.fill({ Restock: '2' });
  await app.button('Record return').click();
  await expect(app.card('Items')).toContainText('3 returned, 2 restocked');
  await fromMenu(app, 'Cancel order');
  await app.button('Cancel order').click();

  await expect(app.card('Timeline').getByRole('listitem')).toHaveText([
    /^Cancelled/,
    /scrapped 1/,
    /restocked 2/,
    /^Returned/,
    /^Shipped[^ ]/,
    /^Undid the shipment of 1/,
    /^Shipped 2/,
    /^Changed the address/,
    /^Ready/,
  ]);
  await expect.poll(() => statusesOf(seller)).toEqual([Cancelled]);
  expect(await seller.stock(mug)).toEqual({ quantity: 99, on_hand: 99, reserved: 0 });

  await seller.addOrder(mug, 1, { number: 'Fair-1' });
  await seller.addProduct('PATTERN', 0, { isVirtual: true });
  await app.goTo('/orders/new');
  await app.fill({ 'Add a product': 'pattern' });
  await app.button('Choose PATTERN').click();
  await expect(app.card('Customer')).toContainText('nothing to ship');
  await app.fill({ 'Add a product': 'mug' });
  await app.button('Choose MUG').click();
  await page.getByText('The customer picks it up').click();
  await app.fill({ 'Contact name': 'Ida Berg', Phone: '5035550143', 'Order number': 'fair-1' });
  await app.button('Create order').click();
  await expect(app.card('Details')).toContainText('Another order has the number Fair-1.');
  await app.fill({ 'Order number': 'Fair-2' });
  await app.button('Create order').click();
  await expect(app.card('Customer')).toContainText(/Pick-up: Ida Berg.*\(503\) 555-0143/);
});

test('late orders lead their recipient’s group, and a flag holds them and shows offline without the buyer @installed', async ({
  app,
  page,
  server,
  seller,
  network,
}) => {
  const { product } = await ordersToPack(seller, 1);
  const shipBy = addMs(server.clock().toISOString(), -DAY_MS);
  await seller.addOrder(product, 1, { external_id: 'B1', shippingAddress: MAYA });
  await seller.addOrder(product, 1, {
    external_id: 'B2',
    shipBy,
    shippingAddress: { ...MAYA, address: '12 maple ave.' },
  });
  await app.logIn(seller, '/orders/ready');
  await expect(numbers(app)).toHaveText(['B2', 'B1', 'A1']);
  await expect(app.row('B2')).toContainText(/1 of 2 to this recipient.*Yesterday.*Late/);

  await numbers(app).first().click();
  await expect(page.getByText('Also going to this recipient: B1')).toBeVisible();
  await app.button('Flag customer').click();
  await page.getByLabel('Type').selectOption('Danger');
  await page.getByRole('dialog').getByLabel('Note').fill('Charged back');
  await app.fill({ 'Flag name': 'Maya again' });
  await app.button('Save flag').click();
  await expect(page.getByRole('alert')).toHaveText(
    /Danger: Maya again.*Charged back.*name and address/,
  );
  await go(app, 'Customer Flags');
  await app.button('Stop matching by name').click();
  await app.button('Remove search').click();
  await expect(app.card('Maya again')).toContainText(/Matches byAddress.*B2, B1/);

  await app.chooseFromUserMenu(/Log ?out/i);
  const packer = await server.colleague(seller, ['OrderView', 'ProductView']);
  await app.logIn(packer, '/orders/pending');
  await app.installed();
  await expect(app.row('The buyer has a Danger flag')).toHaveCount(2);
  expect((await exported(app)).join()).not.toMatch(/maya|maple|Name|Subtotal/i);
  expect(JSON.stringify(await app.stored(packer))).not.toMatch(/maya |maple/i);
  network.down = true;
  await numbers(app).first().click();
  await expect(page.getByRole('alert')).toHaveText(/flagged customer.*Charged back.*by address/);
});

test('search answers from the device, pages through the server, reuses that for 300 s and says when it is offline @installed', async ({
  app,
  page,
  server,
  seller,
  network,
}) => {
  const { product } = await ordersToPack(seller, 2);
  await write(server.services, systemActor(seller.ids.accountId), async (now) => {
    const ctx = { ...now, at: addMs(now.now, -60 * DAY_MS) };
    for (let number = 1; number <= 105; number++) {
      const lines = [{ product_id: product.id, quantity: 1, price: 1000 }];
      const shippingAddress = number === 7 ? MAYA : undefined;
      const orderId = await createManualOrder(ctx, {
        external_id: `OLD${number}`,
        lines,
        shippingAddress,
      });
      await setOrderStatus(ctx, { orderId, to: Cancelled });
    }
  });
  const calls = () => network.log.filter((line) => line.startsWith('GET /api/orders?')).length;
  const footer = page.getByRole('main').getByRole('status');
  const view = (name) =>
    page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click();
  await app.logIn(seller, '/orders/search');

  await expect(footer).toHaveText('102 of 107 orders');
  await app.button('Show older orders').click();
  await expect(footer).toHaveText('107 orders');
  const before = calls();
  await view('Open');
  await expect(numbers(app)).toHaveText(['A2', 'A1']);
  await view('All');
  await expect(footer).toHaveText('107 orders');
  expect(calls()).toBe(before);

  await view('Open');
  await page.clock.setSystemTime(Date.now() + 301_000);
  await view('All');
  await expect(footer).toHaveText('102 of 107 orders');
  expect(await exported(app)).toHaveLength(108);

  await app.button('Filter').click();
  await app.fill({ Buyer: 'chen' });
  await app.button('Show orders').click();
  await expect(numbers(app)).toHaveText(['OLD7']);
  await numbers(app).click();
  await expect(app.card('Ship to')).toContainText('Maya Chen');
  await page.goBack();
  await app.button('Remove Buyer: chen').click();

  network.down = true;
  await page.getByRole('searchbox').fill('a1');
  await expect(numbers(app)).toHaveText(['A1']);
  await expect(footer).toHaveText(/^1 order\. You are offline/);
});

test('a bulk change names each order that it left out, and Exceptions leads through what is wrong @installed', async ({
  app,
  page,
  context,
  server,
  seller,
  network,
}) => {
  await withoutBackgroundSync(context);
  const { product, orders } = await ordersToPack(seller, 4);
  await seller.mark(orders[1], Waiting);
  await seller.mark(orders[2], Packed);
  const mystery = { sku: 'MYSTERY', title: 'MUG', price: '5.00', quantity: 5 };
  const store = await server.storefront([product, mystery]);
  store.sendsWebhooks = false;
  await seller.connect(store);
  await app.logIn(seller, '/orders/search');

  for (const number of ['A1', 'A2', 'A3']) await choose(app, `Select ${number}`);
  network.down = true;
  await app.button('Ship 2 orders').click();
  await seller.mark(orders[2], Cancelled);
  network.down = false;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(page.getByText('1 of 3 orders marked Shipped')).toBeVisible();
  await expect(
    page.getByRole('list', { name: 'Orders that did not change' }).getByRole('listitem'),
  ).toHaveText([
    'A2: An order that is Waiting cannot be marked Shipped.',
    'A3: The order is now Cancelled, so it was not marked Shipped.',
  ]);

  store.shop.sell({ items: [{ listingId: 'MYSTERY', quantity: 1 }] });
  store.shop.sell({ items: [{ listingId: 'MUG', quantity: 20 }], cancel_requested: true });
  await go(app, 'Overview');
  await app.button('Fetch orders now').click();
  await page.getByRole('main').getByRole('link', { name: 'Exceptions 3' }).click();
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveText([
    'Rejected changes',
    'Cancellation requested',
    'Cancelled after packing',
    'Short of stock',
    'Unlinked lines',
  ]);

  await app.card('Rejected changes').getByRole('button', { name: 'Dismiss' }).click();
  await app.button('Cancel order #1002').click();
  await app.button('Cancel order').click();
  await app.button('Mark unpacked').click();
  await app.button('Link product').click();
  await app.button('Link to MUG').click();
  await expect(page.getByText('No exceptions')).toBeVisible();

  await go(app, 'Pending');
  await choose(app, 'Select all');
  await app.button('Release 1 order').click();
  await expect
    .poll(() => statusesOf(seller))
    .toEqual([Shipped, Ready, Cancelled, Ready, Ready, Cancelled]);
});

test('shipping-method rules preview before they are saved, and an offline device erases its buyers on time @installed', async ({
  app,
  page,
  seller,
  network,
}) => {
  const mug = await seller.addProduct('MUG', 1);
  const order = await seller.addOrder(mug, 1, {
    shippingAddress: MAYA,
    shippingMethod: 'United Parcel Service (2lbs) (Ground)',
  });
  await seller.mark(order, Shipped);
  await app.logIn(seller, '/settings/orders');
  const save = (card) => app.card(card).getByRole('button', { name: 'Save' }).click();

  await app.button('Add the ready-made rules').click();
  await app.button('Add rule').click();
  await app.fill({
    Find: 'gr?und',
    'Replace with': '[none]',
    'Wrap in': '**',
    'Try a method': 'NEXT_DAY',
  });
  await expect(page.getByRole('table', { name: 'Preview' }).locator('td:last-child')).toHaveText([
    'Next Day',
    'UPS **Ground**',
  ]);
  await save('Shipping-method rules');
  await app.card('Erase buyer data').getByRole('combobox').selectOption('After 7 days');
  await save('Erase buyer data');
  await expect(page.getByText('Unsaved changes')).toHaveCount(0);
  await app.goTo(`/orders/${order.id}`);
  await expect(app.card('Shipping')).toContainText('UPS **Ground**');
  await expect(app.card('Ship to')).toContainText(/Maya Chen.*will be erased on/);

  // The worker's clock cannot be moved, but it corrects that by the difference from the server's.
  await app.installed();
  network.down = true;
  await page.evaluate(
    ([name, offsetMs]) =>
      new Promise((resolve) => {
        indexedDB.open(name).onsuccess = ({ target: { result: db } }) => {
          const state = db.transaction('state', 'readwrite').objectStore('state');
          state.get('mirror').onsuccess = ({ target: { result: mirror } }) =>
            state.put({ ...mirror, download: { ...mirror.download, clockOffsetMs: offsetMs } });
          state.transaction.oncomplete = resolve;
        };
      }),
    [`packhouse-${seller.owner.accountId}-${seller.owner.userId}`, 8 * DAY_MS],
  );
  await page.reload();
  await expect(app.card('Ship to')).toContainText('Buyer erased');
  expect(JSON.stringify(await app.stored(seller))).not.toMatch(/Maya Chen|Maple/);
});

test('a shipment that its channel refused says why, until it is sent again or told by hand', async ({
  app,
  seller,
  server,
}) => {
  const store = await server.storefront([await seller.addProduct('MUG', 10)]);
  await seller.connect(store);
  store.intercept = ({ url }) => (url.pathname.endsWith('/shipment') ? 400 : undefined);
  const sales = [1, 2].map(() => store.shop.sell({ items: [{ listingId: 'MUG', quantity: 1 }] }));
  await expect.poll(() => seller.orders()).toHaveLength(2);
  const orders = await seller.orders();
  const [retried, told] = sales.map(({ id }) => orders.find((order) => order.external_id === id));
  await app.logIn(seller, `/orders/${retried.id}`);
  for (const order of orders) await seller.mark(order, Shipped);
  await expect(app.card('Shipping')).toContainText('The channel was not told');

  const link = app.page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name: 'Exceptions' });
  await expect(link).toContainText('2');
  store.intercept = () => undefined;
  await link.click();
  const refused = app.card('Shipment refused by the channel').getByRole('listitem');
  await expect(refused).toContainText([/Web store · /, /Web store · /]);
  await refused
    .filter({ hasText: told.number })
    .getByRole('button', { name: 'I told the channel' })
    .click();
  await expect(link).toContainText('1');
  await refused.getByRole('button', { name: 'Retry' }).click();
  await expect(app.page.getByText('No exceptions')).toBeVisible();
  await app.page.goBack();
  await expect(app.card('Shipping')).toContainText('The channel has been told.');
  expect(sales.map(({ id }) => store.shop.orders.get(id).status === 'shipped')).toEqual([
    true,
    false,
  ]);
});
