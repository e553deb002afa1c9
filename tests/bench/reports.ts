import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS } from '../../src/domain/time.ts';
import { appendMany, insertMany } from '../../src/server/db/insert-many.ts';
import { openServices } from '../../src/server/services.ts';
import { Random } from '../../src/simulators/random.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { ms, percentile } from './measure.ts';
import { buildShop } from './shop.ts';

const PRODUCTS = 5000;
const LINES_PER_ORDER = 2;
const ORDERS_PER_DAY = 250;
const ROUNDS = 15;
const DASHBOARD = ['metrics/orders', 'charts/order-count-value', 'charts/order-line-quantity'];

/** Writes shipped orders directly, from today backwards, so that the last 30 days are the same at any size. */
async function addHistory(place, lineCount, now) {
  const { database, close } = await openServices({ ...place, logLevel: 'error' });
  const random = new Random(3);
  const shared = { account_id: 1, version: 1, channel_id: 1, portal: 'bench', currency: 'USD' };
  const shipped = {
    status: OrderStatus.Shipped,
    holds_raised: '[]',
    tracking: '[]',
    fulfilled_by: 'seller',
    pick_up: 0,
  };
  const sold = {
    account_id: 1,
    title: 'Item',
    is_virtual: 0,
    price: 9500,
    total: 9500,
    unit_cost: 4000,
  };
  const units = { quantity: 1, cancelled: 0, shipped: 1, shipped_in_part: 0 };

  await database.transaction(async (db) => {
    for (let day = 0; day * ORDERS_PER_DAY * LINES_PER_ORDER < lineCount; day++) {
      const orders = Array.from({ length: ORDERS_PER_DAY }, (_, index) => {
        const at = addMs(now, -(day + index / ORDERS_PER_DAY) * DAY_MS);
        const number = `${day}-${index}`;
        return {
          ...shared,
          ...shipped,
          number,
          external_id: number,
          created_at: at,
          updated_at: at,
          closed_at: at,
        };
      });
      const lines = (await insertMany(db, 'orders', orders)).flatMap((order_id) =>
        Array.from({ length: LINES_PER_ORDER }, (_, index) => ({
          ...sold,
          ...units,
          order_id,
          external_id: String(index),
          product_id: random.between(1, PRODUCTS),
        })),
      );
      await appendMany(db, 'order_lines', lines);
    }
  });
  await close();
}

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

async function withShop(lineCount, now, measure) {
  const place = await emptyPlace();
  await buildShop(place, PRODUCTS);
  await addHistory(place, lineCount, now);
  const server = await serveByCli(place);
  try {
    return await measure(await new Seller(server.url).logIn(OWNER));
  } finally {
    await server.stop();
    await place.remove();
  }
}

async function dashboardMs(seller) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++)
    samples.push(
      await timed(() => Promise.all(DASHBOARD.map((path) => seller.get(`/api/${path}`)))),
    );
  return percentile(samples, 0.5);
}

/** The 95th percentile of taking an order, for as long as `meanwhile` lasts. */
async function intakeMs(seller, meanwhile) {
  let going = true;
  const other = meanwhile.finally(() => (going = false));
  const samples = [];
  while (going)
    samples.push(await timed(() => seller.addOrder({ id: 1 + (samples.length % PRODUCTS) })));
  await other;
  return percentile(samples, 0.95);
}

export async function benchReports() {
  const now = new Date().toISOString();
  const smallMs = await withShop(100_000, now, dashboardMs);
  return withShop(1_000_000, now, async (seller) => {
    const largeMs = await dashboardMs(seller);
    const idleMs = await intakeMs(seller, new Promise((resolve) => setTimeout(resolve, 3000)));
    const everything = `start=${addMs(now, -2000 * DAY_MS).slice(0, 10)}`;
    const reports = ['sales', 'product-tags', 'velocity'].map((name) =>
      seller.get(`/api/reports/${name}?${everything}`),
    );
    const busyMs = await intakeMs(seller, Promise.all(reports));
    const beside = (measure, oursMs, baselineMs, most) => ({
      measure,
      ours: ms(oursMs),
      baseline: ms(baselineMs),
      result: `${(oursMs / baselineMs).toFixed(1)}x as long`,
      target: `at most ${most}x`,
      met: oursMs <= most * baselineMs,
    });
    return [
      beside('30-day dashboard with 1,000,000 order lines, beside 100,000', largeMs, smallMs, 2),
      beside('Taking an order during reports on all of them, p95, beside idle', busyMs, idleMs, 10),
    ];
  });
}
