import { AxeBuilder } from '@axe-core/playwright';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { slipCode } from '../../src/domain/packing/codes.ts';
import { Random } from '../../src/simulators/random.ts';
import { eventually } from '../support/eventually.ts';
import { scannerOn } from '../support/scanner.ts';
import { App } from './app.ts';
import { expect, ordersToPack, SIZES, statusesOf, test } from './fixtures.ts';

const { Ready, Packed, Shipped, Cancelled, Check } = OrderStatus;
const PACKER = ['ProductView', 'OrderView', 'PiiView'];

test.use(SIZES.tablet);

const feedbackOn = (page) => page.getByRole('status', { name: 'Last scan' });
const itemsOn = (page) => page.getByRole('list', { name: 'Items to pack' }).getByRole('listitem');

/** Gives a function that scans a code and waits for these words. */
async function stationOn(page) {
  await feedbackOn(page).waitFor();
  const scan = await scannerOn(page);
  return async (code, words?) => {
    await scan(code);
    if (words) await expect(feedbackOn(page)).toContainText(words);
  };
}

/** Fifty orders of mugs, caps and gift sets, each with the codes that fill its box. */
async function fiftyOrders(seller) {
  const mug = await seller.addProduct('MUG', 500, { barcodes: ['012345678905'], location: 'A10' });
  const cap = await seller.addProduct('CAP', 500, { location: 'A2' });
  const set = await seller.addPack('SET', [
    [mug, 2],
    [cap, 1],
  ]);
  const kinds = [
    { product: mug, codes: ['012345678905'] },
    { product: cap, codes: ['CAP'] },
    { product: set, codes: ['MUG', 'CAP', 'MUG'] },
  ];
  const random = new Random(4);
  const orders = [];
  for (let number = 1; number <= 50; number++) {
    const { product, codes } = number % 10 === 0 ? kinds[2] : random.pick(kinds);
    const quantity = random.between(1, 2);
    const order = await seller.addOrder(product, quantity, { external_id: `A${number}` });
    orders.push({ ...order, codes: Array(quantity).fill(codes).flat() });
  }
  return { mug, cap, orders };
}

test('a tablet starts cold with no network and packs 50 orders, while two of them go elsewhere @installed', async ({
  app: earlier,
  newTab,
  network,
  context,
  seller,
  server,
}) => {
  const { mug, cap, orders } = await fiftyOrders(seller);
  await seller.addProduct('HAT', 5);
  const office = await server.colleague(seller, ['OrderView', 'QuantityEdit'], {
    first_name: 'Jonas',
    last_name: 'Duarte',
  });
  await earlier.logIn(await server.colleague(seller, PACKER));
  await earlier.installed();
  await earlier.page.close();
  network.down = true;
  await context.setOffline(true);

  const app = await newTab();
  const { page } = app;
  await app.open('/orders/pack');
  await expect(app.card('50 orders to pack')).toBeVisible();
  const scan = await stationOn(page);
  const [cancelled, shipped] = [orders[6], orders[40]];

  for (const { id, number, codes } of orders) {
    await scan(slipCode(id));
    if (number === 'A10')
      await scan('HAT', 'Wrong item Leave it out. Title of HAT (HAT) is not in');
    if (number === 'A20') {
      for (const code of codes.filter((each) => each === 'CAP')) await scan(code);
      await scan('CAP', 'Too many');
    }
    const left = number === 'A20' ? codes.filter((code) => code !== 'CAP') : [...codes];
    if (number === 'A30') {
      await scan(left.shift(), 'Right: 1 of');
      await page.reload();
      await expect(itemsOn(page)).toHaveText([/^A2 .*CAP.* 0 of/, /^A10 .*MUG.* 1 of/]);
      await office.mark(cancelled, Cancelled);
      await office.mark(shipped, Shipped);
    }
    for (const code of left) await scan(code);
    await expect(feedbackOn(page)).toContainText(`Done: ${number} is packed`);
  }
  await app.expectSync('Offline, 50 waiting');

  network.down = false;
  await context.setOffline(false);
  await app.expectSync('Online. Needs attention: 2', { timeout: 70_000 });
  await expect(app.card('Not accepted').getByRole('listitem')).toHaveText([
    /Order A7 .*cancelled by Jonas Duarte\. Do not send the box: unpack it and put the items back/,
    /Order A41 .*already shipped by Jonas Duarte\. If your box is still here, it is a second one/,
  ]);

  const outcomes = { [cancelled.id]: Cancelled, [shipped.id]: Shipped };
  expect((await seller.orders()).map(({ history }) => history.map(({ status }) => status))).toEqual(
    orders.map(({ id }) => [Ready, outcomes[id] ?? Packed]),
  );
  for (const product of [mug, cap]) {
    const unitsIn = (some) =>
      some.flatMap(({ codes }) => codes).filter((code) => (code === 'CAP') === (product === cap))
        .length;
    const on_hand = 500 - unitsIn([shipped]);
    const reserved = unitsIn(orders.filter(({ id }) => !outcomes[id]));
    expect(await seller.stock(product)).toEqual({
      on_hand,
      reserved,
      quantity: on_hand - reserved,
    });
  }
});

test('S8: the packer is told that the buyer asked to cancel what was packed offline @installed', async ({
  app,
  page,
  network,
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG', 5);
  const storefront = await server.storefront([mug]);
  await seller.connect(storefront);
  const sold = storefront.shop.sell({ items: [{ listingId: 'MUG', quantity: 1 }] });
  const order = await eventually(async () => (await seller.orders())[0]);
  await app.logIn(seller, '/orders/pack');
  const scan = await stationOn(page);

  network.down = true;
  storefront.shop.change(sold.id, { cancel_requested: true });
  await expect.poll(() => statusesOf(seller)).toEqual([Check]);
  await scan(order.number);
  await scan('MUG', 'Done');
  // The rejection is shown before the pull that explains it arrives.
  const rejected = expect(feedbackOn(page)).toContainText('Press Mark packed');
  network.onNext('/api/sync/pull', (call) => rejected.then(call.forward));
  network.down = false;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await rejected;

  await expect(app.card('Not accepted')).toContainText(
    'The buyer asked to cancel. Set the box aside and buy no label',
  );
  await expect(feedbackOn(page)).toContainText(`Do not pack ${order.number}`);
  await app.button('Dismiss').click();
  await expect(app.card('Not accepted')).toBeHidden();
  expect(await statusesOf(seller)).toEqual([Check]);
});

test('a packed order that was held and released is not picked or packed a second time unawares', async ({
  app,
  page,
  seller,
}) => {
  const { product } = await ordersToPack(seller, 1);
  const order = await seller.addOrder(product, 3, { external_id: 'HELD' });
  await seller.mark(order, Packed);
  const shippingAddress = { address: '1 Quay', city: 'Bend' };
  await seller.send('PUT', `/api/orders/${order.id}`, { shippingAddress });
  await seller.post(`/api/orders/${order.id}/release`);

  await app.logIn(seller, '/orders/pick-list');
  await expect(page.getByText(/^HELD\. Look in the box/)).toBeVisible();
  await page.getByRole('main').getByRole('link', { name: 'Scan and pack' }).click();
  await expect(app.card('2 orders to pack').getByRole('listitem')).toHaveText([
    /Ready$/,
    /Has a box$/,
  ]);
  const scan = await stationOn(page);
  await scan(slipCode(order.id), 'Find its box first. 3 items to scan.');
});

test('a batch is packed by hand, with its flag and notes first and a colleague in sight', async ({
  app,
  page,
  browser,
  seller,
  server,
}) => {
  const screws = await seller.addProduct('SCREW', 500, { shipNote: 'Bag them' });
  const first = await seller.addOrder(screws, 200, {
    external_id: 'A1',
    shippingAddress: { name: 'Ada Byron', address: '1 Quay' },
    giftMessage: '<b>Enjoy</b>',
  });
  const second = await seller.addOrder(screws, 1, { external_id: 'A2' });
  await seller.addOrder(screws, 1, { external_id: 'A3' });
  await seller.post('/api/recipients/flags', {
    order_id: first.id,
    type: 3,
    note: 'Photograph it',
  });
  await app.logIn(seller, `/orders/pack?orders=${first.id},${second.id}`);
  await app.card('2 orders to pack').getByRole('button', { name: /^A1/ }).click();
  await expect(feedbackOn(page)).toContainText('Read the flag below first. 200 items to scan.');
  await expect(page.getByRole('main')).toContainText(/Photograph it.*Bag them.*<b>Enjoy<\/b>/s);

  const imani = await server.colleague(seller, PACKER, { first_name: 'Imani', last_name: 'Hale' });
  const other = new App(await browser.newPage(), server.url);
  await other.logIn(imani, `/orders/pack?orders=${first.id}`);
  await expect(other.page.getByText(/^Also open at another station/)).toBeVisible();
  await expect(page.getByText('Also open at another station: Imani Hale')).toBeVisible();
  await other.page.close();

  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
  const heights = await page
    .locator('main button')
    .evaluateAll((buttons) => buttons.map((button) => button.offsetHeight));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(48);

  await app.button('One more: Title of SCREW').click();
  // Neither Enter of a scanner that ends with CR and LF may press the button that still has the focus.
  await (
    await scannerOn(page)
  )('SCREW', { enters: 2 });
  await expect(feedbackOn(page)).toContainText('Right: 2 of 200');
  await app.button('2 of 200').click();
  await app.fill({ 'How many are in the box?': '201' });
  await app.button('Set count').click();
  await expect(page.getByText('The order needs only 200.')).toBeVisible();
  await app.button('All 200').click();
  await expect(feedbackOn(page)).toContainText('Done: A1 is packed');

  await app.button('Next order').click();
  await app.button('Type a code').click();
  await app.fill({ 'Order number, SKU or barcode': 'screw' });
  await page.keyboard.press('Enter');
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Packed, Ready]);
  await app.button('Undo').click();
  await expect(itemsOn(page)).toHaveText([/0 of 1$/]);
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Ready, Ready]);
});

/** Stands in for the device: a camera, its barcode reader, and a screen that can be kept on. */
function fakeHardware() {
  const hardware = (globalThis.hardware = { inView: [], frames: 0, awake: 0, track: undefined });
  globalThis.BarcodeDetector = class {
    async detect() {
      hardware.frames += 1;
      return hardware.inView.map((rawValue) => ({ rawValue }));
    }
  };
  navigator.mediaDevices.getUserMedia = async () => {
    if (hardware.blocked) throw new DOMException('', 'NotAllowedError');
    const canvas = document.createElement('canvas');
    setInterval(() => canvas.getContext('2d').fillRect(0, 0, 9, 9), 100);
    const stream = canvas.captureStream();
    [hardware.track] = stream.getTracks();
    return stream;
  };
  navigator.wakeLock.request = async () => {
    hardware.awake += 1;
    return { release: async () => void (hardware.awake -= 1) };
  };
}

test('the camera counts an item once while it is in view, and the screen stays on', async ({
  app,
  page,
  context,
  seller,
}) => {
  const { product } = await ordersToPack(seller, 0);
  const order = await seller.addOrder(product, 3);
  await context.addInitScript(fakeHardware);
  await app.logIn(seller, '/orders/pack');
  const set = (values) =>
    page.evaluate((given) => void Object.assign(globalThis.hardware, given), values);

  await set({ blocked: true });
  await app.button('Camera').click();
  await expect(page.getByText('The camera is blocked.')).toBeVisible();
  await set({ blocked: false, inView: [slipCode(order.id)] });
  await app.button('Camera').click();
  await expect(itemsOn(page)).toHaveText([/0 of 3$/]);
  await set({ inView: ['MUG'], frames: 0 });
  await page.waitForFunction(() => globalThis.hardware.frames > 5);
  await expect(itemsOn(page)).toHaveText([/1 of 3$/]);
  expect(await page.evaluate(() => globalThis.hardware.awake)).toBe(1);

  await page.getByRole('link', { name: `Order ${order.number}` }).click();
  await page.waitForFunction(
    () => globalThis.hardware.awake === 0 && globalThis.hardware.track.readyState === 'ended',
  );
});
