import { setTimeout as pause } from 'node:timers/promises';
import { slipCode } from '../../src/domain/packing/codes.ts';
import { Random } from '../../src/simulators/random.ts';
import { App } from '../e2e/app.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { scannerOn } from '../support/scanner.ts';
import { Seller } from '../support/seller.ts';
import { ms, percentile } from './measure.ts';
import { buildShop } from './shop.ts';

const ORDERS_PACKED = 20;
const LINES = 3;
/** Faster than anyone packs, so that each scan meets whatever work the last one set off. */
const BETWEEN_SCANS_MS = 150;
const TWO_FRAMES_MS = 2000 / 60;

/** Feedback on a scan in a large shop, beside the same in a small one. */
export async function benchScanning(newPage, productCount) {
  const cleanUps = [];
  try {
    const small = await openStation(newPage, cleanUps, 1000, ORDERS_PACKED);
    const large = await openStation(newPage, cleanUps, productCount, 2000);
    // In turns, so that whatever else the machine is doing slows both alike.
    for (let index = 0; index < ORDERS_PACKED; index++) {
      await small.pack(index);
      await large.pack(index);
    }

    return [0.5, 0.95].map((share) => {
      const [smallMs, largeMs] = [small, large].map(({ samples }) => percentile(samples, share));
      return {
        measure: `Scan to painted feedback, large and small shop, p${share * 100}`,
        ours: ms(largeMs),
        baseline: ms(smallMs),
        result: `${(largeMs / smallMs).toFixed(2)}x as long`,
        target: '1.5x, or two frames more',
        met: largeMs <= Math.max(1.5 * smallMs, smallMs + TWO_FRAMES_MS),
      };
    });
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

/** Open orders whose products lie all over the catalogue. */
async function addOrders(seller, productCount, count) {
  const random = new Random(1);
  const orders = [];
  while (orders.length < count) {
    const lines = Array.from({ length: LINES }, () => ({
      product_id: random.between(1, productCount),
      quantity: 1,
      price: 10,
    }));
    const shippingAddress = { name: `Buyer ${orders.length}`, address: `${orders.length} Main St` };
    orders.push((await seller.post('/api/orders/manual', { lines, shippingAddress })).order);
  }
  return orders;
}

async function openStation(newPage, cleanUps, productCount, orderCount) {
  const place = await emptyPlace();
  cleanUps.push(() => place.remove());
  await buildShop(place, productCount);
  const server = await serveByCli(place);
  cleanUps.push(() => server.stop());
  const orders = await addOrders(
    await new Seller(server.url).logIn(OWNER),
    productCount,
    orderCount,
  );

  const page = await newPage();
  cleanUps.push(() => page.context().close());
  // A tablet on its side, where the navigation and its order counts are in view.
  await page.setViewportSize({ width: 1180, height: 820 });
  const app = new App(page, server.url);
  await app.open('/login');
  await app.installed();
  await app.submitLogin({ credentials: OWNER });
  await app.expectSync('Online', { timeout: 300_000 });
  await app.open('/orders/pack');
  await page.getByRole('region', { name: /orders to pack/ }).waitFor();
  const scan = await scannerOn(page);
  // A stray item is named once the catalogue's index has loaded.
  await scan(orders[0].lines[0].sku);
  await page.getByText('Scan a slip first').waitFor({ timeout: 300_000 });
  await page.evaluate(watchFeedback);

  const samples = [];
  async function timeScan(code, expected) {
    await scan(code);
    const { elapsedMs, text } = await page.evaluate(() => globalThis.painted);
    if (!text.startsWith(expected)) throw new Error(`Expected "${expected}", but got "${text}".`);
    samples.push(elapsedMs);
    await pause(BETWEEN_SCANS_MS);
  }

  const everyNth = orderCount / ORDERS_PACKED;
  async function pack(index) {
    const { id, number, lines } = orders[index * everyNth];
    await timeScan(slipCode(id), `Order ${number}`);
    await timeScan('NOT-IN-THIS-ORDER', 'Wrong item');
    for (const line of lines) await timeScan(line.sku, line === lines.at(-1) ? 'Done' : 'Right');
  }
  return { samples, pack };
}

/** From the scanner's Enter to the frame after the feedback's words have changed. */
function watchFeedback() {
  const panel = document.querySelector('[aria-label="Last scan"]');
  const onEnter = ({ timeStamp }, resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      const report = () =>
        resolve({ elapsedMs: performance.now() - timeStamp, text: panel.textContent });
      requestAnimationFrame(() => setTimeout(report));
    });
    observer.observe(panel, { subtree: true, characterData: true, childList: true });
  };
  addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Enter')
        globalThis.painted = new Promise((resolve) => onEnter(event, resolve));
    },
    true,
  );
}
