import { App } from '../e2e/app.ts';
import {
  openLogin,
  openProductList,
  scrollList,
  timeCatchUp,
  timeFirstSync,
  timeReopening,
} from './device.ts';
import {
  atMost,
  beside,
  fasterBy,
  longTasksDuring,
  noLongTasks,
  peakMegabytes,
  percentile,
  under,
  watchTabMemory,
  within,
} from './measure.ts';
import { timePlainDexie } from './plain-dexie.ts';
import { timePreview } from './preview.ts';
import { timeKeystrokes } from './search.ts';
import { shopOf, withShop } from './shop.ts';

const READY_ORDERS = 100;

/** A device in a large shop, beside plain Dexie and beside the same device in smaller shops. */
export async function benchCatalogue(newPage, productCount) {
  const tiny = await measureShop(newPage, 1000);
  const tenth = await measureShop(newPage, productCount / 10);
  const large = await measureShop(newPage, productCount, { inFull: true });
  const { writeMs, scansMs } = large.plainDexie;
  const byteRatio = large.catchUpBytes / tenth.catchUpBytes;

  return [
    fasterBy('First sync, sign-in to searchable', large.firstSyncMs, writeMs, 4),
    atMost('That sync, beside one a tenth the size', large.firstSyncMs, tenth.firstSyncMs, 12),
    fasterBy(
      'Keystroke to painted results, p95',
      percentile(large.keystrokesMs, 0.95),
      percentile(scansMs, 0.5),
      50,
    ),
    within(
      'Reopening offline to product rows, beside 1,000 products',
      large.rowsMs,
      tiny.rowsMs,
      1.5,
    ),
    within('Reopening offline to Ready to Ship', large.readyMs, tiny.readyMs, 1.5),
    beside('Reopening offline until searchable', large.searchableMs, tiny.searchableMs),
    within(
      'Catch-up after 100 changes, beside a tenth the size',
      large.catchUpMs,
      tenth.catchUpMs,
      1.5,
    ),
    {
      measure: 'Bytes of that catch-up',
      ours: `${large.catchUpBytes} B`,
      baseline: `${tenth.catchUpBytes} B`,
      result: `${byteRatio.toFixed(1)}x as many`,
      target: 'within 1.5x',
      met: byteRatio <= 1.5,
    },
    noLongTasks('sign-in and first sync', large.syncTasksMs),
    noLongTasks('scrolling', large.scrollTasksMs),
    large.preview,
    under("The tab's memory, with its workers", large.tab.residentMb, 500, 'MB'),
    {
      measure: "Of that, its own: less Chromium's shared libraries",
      ours: `${Math.round(large.tab.ownMb)} MB`,
    },
    under("The server's memory during all that", large.serverMegabytes, 400, 'MB'),
  ];
}

function measureShop(newPage, productCount, { inFull = false } = {}) {
  return withShop(shopOf(productCount), async ({ server, seller }) => {
    for (let id = 1; id <= READY_ORDERS; id++) await seller.addOrder({ id });
    const app = new App(await newPage(), server.url);
    const context = app.page.context();
    const figures = {};

    await openLogin(app);
    const endMemoryWatch = await watchTabMemory(context);
    figures.syncTasksMs = await longTasksDuring(app.page, async () => {
      figures.firstSyncMs = await timeFirstSync(app);
    });
    await openProductList(app, productCount);
    if (inFull) {
      figures.keystrokesMs = await timeKeystrokes(app);
      figures.scrollTasksMs = await longTasksDuring(app.page, () => scrollList(app));
    }
    Object.assign(figures, await timeCatchUp(app, seller, productCount));
    if (inFull) figures.preview = await timePreview(app);
    figures.tab = endMemoryWatch();
    Object.assign(figures, await timeReopening(context, server.url));
    await context.close();

    figures.serverMegabytes = peakMegabytes(server.pid);
    if (inFull) figures.plainDexie = await timePlainDexie(await newPage(), seller);
    return figures;
  });
}
