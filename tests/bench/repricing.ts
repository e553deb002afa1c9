import { setTimeout } from 'node:timers/promises';
import { App } from '../e2e/app.ts';
import { LISTING } from '../support/pricing.ts';
import { openLogin, openProductList, timeFirstSync } from './device.ts';
import {
  answersDuring,
  atMost,
  longTasksDuring,
  noLongTasks,
  peakMegabytes,
  percentile,
  timed,
  under,
  within,
} from './measure.ts';
import { shopOf, withShop } from './shop.ts';

/** The first channel is the one for manual orders. */
const STORE_IDS = [2, 3, 4];

/** A default calculator for every channel changes every listing's price, while a device shows the list. */
export async function benchRepricing(newPage, productCount) {
  const small = await measureReprice(newPage, productCount / 10);
  const large = await measureReprice(newPage, productCount);
  return [
    atMost('Repricing every listing, beside a tenth as many', large.repriceMs, small.repriceMs, 12),
    within('API answers meanwhile, p99, beside idle', large.busyMs, large.idleMs, 10),
    noLongTasks('repricing', large.tasksMs),
    under("The server's memory during repricing", large.serverMegabytes, 400, 'MB'),
  ];
}

async function reprice(seller, listingCount) {
  const calculator = {
    name: 'Markup',
    type: LISTING,
    formula: '{cost} * 2.35 + 900',
    channels: STORE_IDS,
  };
  let { task } = await seller.post('/api/calculations', calculator);
  while (task.status === 'running') {
    await setTimeout(100);
    ({ task } = await seller.get(`/api/tasks/${task.id}`));
  }
  if (!Object.values(task.counts).includes(listingCount))
    throw new Error(`The reprice ended with ${JSON.stringify(task)}.`);
}

function measureReprice(newPage, productCount) {
  return withShop(shopOf(productCount), async ({ server, seller }) => {
    const app = new App(await newPage(), server.url);
    await openLogin(app);
    await timeFirstSync(app);
    await openProductList(app, productCount);

    const p99During = async (work) =>
      percentile(await answersDuring(work, () => seller.product({ id: 1 }), 50), 0.99);
    const figures = { idleMs: await p99During(setTimeout(5000)) };
    figures.tasksMs = await longTasksDuring(app.page, async () => {
      const repricing = timed(() => reprice(seller, 3 * productCount));
      Object.assign(figures, { busyMs: await p99During(repricing), repriceMs: await repricing });
    });
    await app.page.context().close();
    return { ...figures, serverMegabytes: peakMegabytes(server.pid) };
  });
}
