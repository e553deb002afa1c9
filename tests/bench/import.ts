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
import { ms, percentile } from './measure.ts';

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

/** Imports a sheet from the screen, while the page is watched for long tasks and the server is asked for its health. */
export async function benchImport(newPage, productCount) {
  const place = await emptyPlace();
  const [text, file] = [sheetOf(productCount), join(place.dataDir, 'products.csv')];
  writeFileSync(file, text);
  await createAccountByCli(place);
  const server = await serveByCli(place);
  const app = new App(await newPage(), server.url);

  try {
    await app.logIn({ credentials: OWNER });
    await app.installed();
    await app.goTo('/products/csv-update');
    await app.button('Choose a file').waitFor();
    const baselines = [timeBare(text, place.dataDir, 1), timeBare(text, place.dataDir, 2)];

    await app.page.evaluate(watchLongTasks);
    const stopAsking = keepAsking(`${server.url}/api/health`);
    const { previewMs, importMs } = await timeScreen(app, file, productCount);
    const answersMs = await stopAsking();
    const tasksMs = await app.page.evaluate(() => globalThis.longTasksMs);
    const downloadMs = await timeDownload(app, productCount);
    await app.page.context().close();

    const baselineMs = percentile([...baselines, timeBare(text, place.dataDir, 3)], 0.5);
    const slowestMs = Math.max(...answersMs);
    const beside = (measure, oursMs) => ({
      measure,
      ours: ms(oursMs),
      baseline: ms(baselineMs),
      result: `${(oursMs / baselineMs).toFixed(1)}x as long`,
    });
    return [
      {
        ...beside('Product import, from choosing the file to the end', previewMs + importMs),
        target: 'at most 8x',
        met: previewMs + importMs <= 8 * baselineMs,
      },
      beside('Of that, reading the file for its preview', previewMs),
      beside('Of that, from pressing Import', importMs),
      beside('After it, until the list on this device has them all', downloadMs),
      {
        measure: 'Tasks of the page over 50 ms during preview and import',
        ours: tasksMs.map(ms).join(', ') || 'none',
        target: 'none',
        met: tasksMs.length === 0,
      },
      {
        measure: "The server's slowest answer during preview and import",
        ours: ms(slowestMs),
        result: `p95 ${ms(percentile(answersMs, 0.95))} of ${answersMs.length}`,
        target: 'under 1 s',
        met: slowestMs < 1000,
      },
    ];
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

function watchLongTasks() {
  globalThis.longTasksMs = [];
  new PerformanceObserver((list) =>
    globalThis.longTasksMs.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: 'longtask' });
}

/** Gives what ends the asking, and that gives how long each answer took. */
function keepAsking(url) {
  const answersMs = [];
  let asking = true;
  const loop = (async () => {
    while (asking) {
      const askedAt = performance.now();
      const response = await fetch(url);
      if (!response.ok) throw new Error(await response.text());
      await response.text();
      answersMs.push(performance.now() - askedAt);
      await setTimeout(100);
    }
  })();
  return async () => {
    asking = false;
    await loop;
    return answersMs;
  };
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
