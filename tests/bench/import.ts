import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import Papa from 'papaparse';
import { toCsv } from '../../src/domain/files/csv.ts';
import { formatMoney } from '../../src/domain/money.ts';
import { demoProducts } from '../../src/simulators/demo/catalogue.ts';
import { Random } from '../../src/simulators/random.ts';
import { App } from '../e2e/app.ts';
import { createAccountByCli, OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import {
  answersDuring,
  atMost,
  beside,
  longTasksDuring,
  noLongTasks,
  peakMegabytes,
  percentile,
  under,
  within,
} from './measure.ts';

const PATIENT = { timeout: 600_000 };

function sheetOf(count) {
  const models = demoProducts(new Random(1));
  const rows = Array.from({ length: count }, (_, index) => {
    const { sku, title, price, cost, quantity, location } = models[index % models.length];
    const season = Math.floor(index / models.length);
    return [
      `${sku}-${season}`,
      `${title} (${1970 + season})`,
      formatMoney(price),
      formatMoney(cost),
      quantity,
      5e12 + index,
      location,
    ];
  });
  return toCsv([['SKU', 'Title', 'Price', 'Cost', 'Quantity', 'Barcode', 'Location'], ...rows]);
}

export async function benchImport(newPage, productCount) {
  const small = await measureImport(newPage, productCount / 10);
  const large = await measureImport(newPage, productCount);
  const { previewMs, importMs, baselineMs } = large;
  const wholeMs = previewMs + importMs;
  return [
    atMost('Product import, from choosing the file to the end', wholeMs, baselineMs, 8),
    beside('Of that, reading the file for its preview', previewMs, baselineMs),
    beside('After it, until the list on this device has them all', large.downloadMs, baselineMs),
    atMost(
      'That import, beside one a tenth the size',
      wholeMs,
      small.previewMs + small.importMs,
      12,
    ),
    noLongTasks('preview and import', large.tasksMs),
    within('API answers meanwhile, p99, beside idle', large.busyMs, large.idleMs, 10),
    under("The server's memory during the import", large.serverMegabytes, 400, 'MB'),
  ];
}

/** Imports a sheet from the screen, while the page is watched for long tasks and the API is kept answering. */
async function measureImport(newPage, productCount) {
  const place = await emptyPlace();
  const [text, file] = [sheetOf(productCount), join(place.dataDir, 'products.csv')];
  writeFileSync(file, text);
  await createAccountByCli(place);
  const server = await serveByCli(place);
  const app = new App(await newPage(), server.url);

  try {
    const seller = await new Seller(server.url).logIn(OWNER);
    const p99During = async (work) =>
      percentile(await answersDuring(work, () => seller.get('/api/orders'), 50), 0.99);
    await app.logIn({ credentials: OWNER });
    await app.installed();
    await app.goTo('/products/csv-update');
    await app.button('Choose a file').waitFor();
    const figures = { idleMs: await p99During(setTimeout(5000)) };
    const baselines = [timeBare(text, place.dataDir, 1), timeBare(text, place.dataDir, 2)];

    figures.tasksMs = await longTasksDuring(app.page, async () => {
      const importing = timeScreen(app, file, productCount);
      Object.assign(figures, { busyMs: await p99During(importing) }, await importing);
    });
    figures.serverMegabytes = peakMegabytes(server.pid);
    figures.downloadMs = await timeDownload(app, productCount);
    await app.page.context().close();
    baselines.push(timeBare(text, place.dataDir, 3));
    return { ...figures, baselineMs: percentile(baselines, 0.5) };
  } finally {
    await app.page.context().close();
    await server.stop();
    await place.remove();
  }
}

async function timeScreen({ page }, file, productCount) {
  // Plain selectors: looking up roles is itself a long task for the page.
  const chosenAt = performance.now();
  await page.locator('input[type=file]').setInputFiles(file);
  const button = page.locator('section[aria-label=Preview] button');
  await button.waitFor(PATIENT);

  const pressedAt = performance.now();
  await button.evaluate((element) => element.click());
  const figure = await page.waitForFunction(
    () => document.querySelector('section[aria-label="Import finished"] dd')?.textContent,
    null,
    { ...PATIENT, polling: 50 },
  );
  const importMs = performance.now() - pressedAt;

  const created = await figure.jsonValue();
  if (created !== productCount.toLocaleString('en-US'))
    throw new Error(`The import created ${created} products.`);
  return { previewMs: pressedAt - chosenAt, importMs };
}

async function timeDownload({ page }, productCount) {
  const startedAt = performance.now();
  await page.getByRole('link', { name: 'View products' }).click();
  await page.locator(`[aria-rowcount="${productCount + 1}"]`).waitFor(PATIENT);
  return performance.now() - startedAt;
}

/** PapaParse, and a prepared insert for each row into a table of the file's columns, all in one transaction. */
function timeBare(text, folder, round) {
  const db = new Sqlite(join(folder, `bare-${round}.sqlite`));
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  db.exec(
    'create table products (id integer primary key, sku text unique, title, price, cost, quantity, barcode, location)',
  );
  const insert = db.prepare(
    'insert into products values (null, @SKU, @Title, @Price, @Cost, @Quantity, @Barcode, @Location)',
  );

  const startedAt = performance.now();
  const { data } = Papa.parse(text, { header: true, skipEmptyLines: true });
  db.transaction(() => data.forEach((row) => insert.run(row)))();
  const elapsedMs = performance.now() - startedAt;
  db.close();
  return elapsedMs;
}
