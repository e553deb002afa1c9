import { setTimeout } from 'node:timers/promises';
import { addMs, DAY_MS } from '../../src/domain/time.ts';
import { answersDuring, atMost, percentile, timed } from './measure.ts';
import { withShop } from './shop.ts';

const SHOP = { productCount: 5000, ordersPerDay: 250 };
const ROUNDS = 15;
const DASHBOARD = ['metrics/orders', 'charts/order-count-value', 'charts/order-line-quantity'];

async function dashboardMs({ seller }) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++)
    samples.push(
      await timed(() => Promise.all(DASHBOARD.map((path) => seller.get(`/api/${path}`)))),
    );
  return percentile(samples, 0.5);
}

/** The 95th percentile of taking an order, for as long as `meanwhile` lasts. */
async function intakeMs(seller, meanwhile) {
  let taken = 0;
  const takeOrder = () => seller.addOrder({ id: 1 + (taken++ % SHOP.productCount) });
  return percentile(await answersDuring(meanwhile, takeOrder), 0.95);
}

export async function benchReports() {
  const smallMs = await withShop({ ...SHOP, days: 200 }, dashboardMs);
  return withShop({ ...SHOP, days: 2000 }, async ({ seller }) => {
    const largeMs = await dashboardMs({ seller });
    const idleMs = await intakeMs(seller, setTimeout(3000));
    const start = addMs(new Date().toISOString(), -2000 * DAY_MS).slice(0, 10);
    const reports = ['sales', 'product-tags', 'velocity'].map((name) =>
      seller.get(`/api/reports/${name}?start=${start}`),
    );
    const busyMs = await intakeMs(seller, Promise.all(reports));
    return [
      atMost('30-day dashboard with 1,000,000 order lines, beside 100,000', largeMs, smallMs, 2),
      atMost('Taking an order during reports on all of them, p95, beside idle', busyMs, idleMs, 10),
    ];
  });
}
