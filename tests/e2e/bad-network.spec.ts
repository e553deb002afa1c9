import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { gate } from '../support/eventually.ts';
import { expect, ordersToPack, statusesOf, test, withoutBackgroundSync } from './fixtures.ts';

const { Ready, Packed, Shipped, Cancelled } = OrderStatus;
const PUSH = '/api/sync/push';
/** Longer than the longest wait between retries. */
const RETRIES = { timeout: 70_000 };

const historyOf = async (seller, order) =>
  (await seller.order(order)).history.map(({ status }) => status);

test.beforeEach(({ context }) => withoutBackgroundSync(context));

for (const daysLater of [0, 8]) {
  test(`O1: after a 500 and a 503, three changes apply once and in order (${daysLater} days later)`, async ({
    app,
    network,
    seller,
    server,
    context,
  }) => {
    const product = await seller.addProduct('MUG', 10);
    await app.open('/login');
    await app.page.getByText('Keep this device signed in').click();
    await app.submitLogin(seller);
    await app.expectSync('Online');
    await app.goTo(`/products/${product.id}`);
    network.down = true;
    for (const delta of [1, 2, 3]) await app.adjustStock(delta);
    await app.expectSync('Offline, 3 waiting');
    await app.page.goto('about:blank');

    server.clockOffsetMs = daysLater * DAY_MS;
    await context.clock.setSystemTime(Date.now() + daysLater * DAY_MS);
    network.onNext(
      PUSH,
      (call) => call.answer(500),
      (call) => call.answer(503),
    );
    network.down = false;
    await app.goTo('/');

    expect(network.log.filter((line) => line.includes(PUSH)).slice(0, 2)).toEqual([
      `POST ${PUSH} 500`,
      `POST ${PUSH} 503`,
    ]);
    expect((await seller.ledger(product)).map((movement) => movement.on_hand_delta)).toEqual([
      10, 1, 2, 3,
    ]);
  });
}

for (const moment of ['before', 'after']) {
  test(`O2: the page closes mid-push, ${moment} the server commits`, async ({
    app,
    newTab,
    network,
    seller,
  }) => {
    const product = await seller.addProduct('MUG', 10);
    await app.logIn(seller, `/products/${product.id}`);
    const reached = gate();
    network.onNext(PUSH, async (call) =>
      reached.open(moment === 'after' && (await call.deliverOnly())),
    );

    await app.adjustStock(-1);
    await reached.opened;
    await app.page.close();
    expect(await seller.quantity(product)).toBe(moment === 'after' ? 9 : 10);

    const again = await newTab();
    await again.goTo('/');
    expect(await seller.quantity(product)).toBe(9);
    await expect.poll(async () => (await again.stored(seller)).outbox).toEqual([]);
  });
}

test('O3: Shipped waits for a Packed that has stalled', async ({ app, network, seller }) => {
  const { orders } = await ordersToPack(seller, 1);
  await app.logIn(seller, `/orders/${orders[0].id}`);
  const release = gate();
  network.onNext(PUSH, (call) => release.opened.then(call.forward));

  await app.button('Mark packed').click();
  await app.button('Mark shipped').click();
  await app.expectSync('Online, 2 waiting');
  release.open();

  await app.expectSync('Online');
  expect(await historyOf(seller, orders[0])).toEqual([Ready, Packed, Shipped]);
});

test('O4: when the server never answers, the screen updates at once and the retry has one effect', async ({
  app,
  network,
  seller,
}) => {
  const product = await seller.addProduct('MUG', 10);
  await app.logIn(seller, `/products/${product.id}`);
  network.onNext(PUSH, (call) => call.deliverOnly());

  await app.adjustStock(-1);
  await expect(app.card('Stock').getByRole('definition')).toHaveText(['9', '9', '0', '0']);
  expect(network.count(`POST ${PUSH} 200`)).toBe(0);

  await app.expectSync('Online', RETRIES);
  await expect(app.card('Stock').getByRole('definition')).toHaveText(['9', '9', '0', '0']);
  expect([await seller.quantity(product), network.count(`POST ${PUSH} 200`)]).toEqual([9, 1]);
});

test('O5: with no Background Sync, no online event and no event stream, the timer sends', async ({
  app,
  network,
  seller,
}) => {
  await ordersToPack(seller, 5);
  network.intercept = (call) => (call.path === '/api/sse-messenger' ? call.cut() : call.forward());
  await app.logIn(seller, '/orders/ready');
  network.down = true;
  await app.pack('A1', 'A2', 'A3', 'A4', 'A5');
  await app.expectSync('Offline, 5 waiting');

  network.down = false;
  await app.expectSync('Online', RETRIES);
  expect(await statusesOf(seller)).toEqual(Array(5).fill(Packed));
});

test('O7: after a cold start offline, a rotated CSRF token costs one 419 and one refresh', async ({
  app,
  context,
  network,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller);
  await app.installed();
  network.down = true;
  await app.open('/orders/ready');
  await app.pack('A1');
  await app.expectSync('Offline, 1 waiting');

  await context.addCookies([
    { name: 'packhouse_csrf', value: 'rotated', url: app.url, httpOnly: true },
  ]);
  network.log.length = 0;
  network.down = false;
  await app.expectSync('Online', RETRIES);

  expect(network.log.filter((line) => /push|csrf| 419/.test(line))).toEqual([
    `POST ${PUSH} 419`,
    'GET /api/csrf-refresh 200',
    `POST ${PUSH} 200`,
  ]);
  expect(await statusesOf(seller)).toEqual([Packed]);
});

test('O15: two tabs reconnect and a reply is dropped: two changes apply once, and one rejection shows', async ({
  app,
  newTab,
  network,
  seller,
}) => {
  const [product, doomed] = [await seller.addProduct('MUG', 10), await seller.addProduct('GONE')];
  await app.logIn(seller, `/products/${product.id}`);
  const second = await newTab();
  await second.goTo(`/products/${doomed.id}`);
  network.down = true;
  await app.adjustStock(-1);
  await second.adjustStock(3);
  await app.adjustStock(5);
  await seller.ok('DELETE', `/api/products/${doomed.id}`);

  network.onNext(PUSH, (call) => call.deliverOnly().then(call.cut));
  network.down = false;
  for (const tab of [app, second]) await tab.expectSync('Online. Needs attention: 1', RETRIES);

  expect((await seller.ledger(product)).map((movement) => movement.on_hand_delta)).toEqual([
    10, -1, 5,
  ]);
  await expect(app.card('Stock').getByRole('definition')).toHaveText(['14', '14', '0', '0']);
  await app.sync.click();
  await expect(app.card('Needs attention')).toContainText('That product does not exist.');
});

test('a rejected Shipped says why, and "It already left" posts the stock', async ({
  app,
  network,
  seller,
}) => {
  const { product, orders } = await ordersToPack(seller, 1);
  await app.logIn(seller, `/orders/${orders[0].id}`);
  await seller.mark(orders[0], Packed);
  await expect(app.button('Mark shipped')).toBeVisible();
  network.down = true;
  await app.button('Mark shipped').click();
  await seller.mark(orders[0], Cancelled);
  network.down = false;

  await app.expectSync('Online. Needs attention: 1', RETRIES);
  await app.sync.click();
  await expect(app.card('Needs attention')).toContainText(
    'The order is now Cancelled, so it was not marked Shipped.',
  );
  await app.button('It already left').click();
  await expect.poll(() => seller.stock(product)).toEqual({ quantity: 9, on_hand: 9, reserved: 0 });
  await expect(app.card('Needs attention')).toBeHidden();
});

test('a change that the server will not take is stuck until it is retried or discarded', async ({
  app,
  network,
  seller,
}) => {
  await ordersToPack(seller, 2);
  await app.logIn(seller, '/orders/ready');
  network.intercept = (call) => (call.path === PUSH ? call.answer(400) : call.forward());
  await app.pack('A1', 'A2');
  await app.expectSync('Online, 2 waiting. Needs attention: 2');
  network.intercept = undefined;

  await app.sync.click();
  await app.button('Discard').last().click();
  await app.button('Discard change').click();
  await expect(app.button('Retry')).toHaveCount(1);
  await app.button('Retry').click();
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Ready]);
});

test('S2: a title saved offline, in an editor opened before a sale, leaves the quantity alone', async ({
  app,
  network,
  seller,
}) => {
  const product = await seller.addProduct('MUG', 2);
  await app.logIn(seller, `/products/${product.id}`);
  network.down = true;
  await seller.addOrder(product);
  await app.fill({ Title: 'Big mug' });
  await app.button('Save').click();
  await expect(app.page.getByRole('heading', { name: 'Big mug' })).toBeVisible();

  network.down = false;
  await app.expectSync('Online', RETRIES);
  expect(await seller.product(product)).toMatchObject({ title: 'Big mug', quantity: 1 });
});
