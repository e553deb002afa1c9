import { readFileSync } from 'node:fs';
import { App } from '../e2e/app.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { fasterBy, percentile } from './measure.ts';
import { timePreview } from './preview.ts';
import { buildShop } from './shop.ts';

const SEARCHES = [
  'merino navy',
  'dpk-ald',
  'rain shell 1999',
  'g12-3',
  'kestrel mug oat',
  'blanket',
];

/** First sync and search, beside what plain Dexie takes for the same products in the same browser. */
export async function benchCatalogue(newPage, productCount) {
  const place = await emptyPlace();
  await buildShop(place, productCount);
  const server = await serveByCli(place);
  try {
    const app = new App(await newPage(), server.url);
    const firstSyncMs = await timeFirstSync(app, productCount);
    const keystrokesMs = await timeKeystrokes(app);
    const preview = await timePreview(app);
    await app.page.context().close();

    const baseline = await timePlainDexie(await newPage(), server.url);
    return [
      fasterBy('First sync, sign-in to searchable', firstSyncMs, baseline.writeMs, 4),
      fasterBy(
        'Keystroke to painted results, p95',
        percentile(keystrokesMs, 0.95),
        percentile(baseline.scansMs, 0.5),
        50,
      ),
      preview,
    ];
  } finally {
    await server.stop();
    await place.remove();
  }
}

/** Until the dashboard shows its product count, which comes from the worker's search index. */
async function timeFirstSync(app, productCount) {
  await app.open('/login');
  await app.installed();
  await app.fill({ 'Login ID': OWNER.username, Password: OWNER.password });
  const startedAt = performance.now();
  await app.button('Log In').click();
  await app.page.waitForFunction(
    () => /\d/.test(document.querySelector('main a[href$="/list/active"]')?.textContent ?? ''),
    null,
    { polling: 20, timeout: 300_000 },
  );
  const elapsedMs = performance.now() - startedAt;

  await app.button('Products').click();
  await app.page.getByRole('link', { name: 'All Products' }).click();
  await app.page.locator(`[aria-rowcount="${productCount + 1}"]`).waitFor();
  return elapsedMs;
}

/** From each key event to the frame after the list has taken in the results for that text. */
async function timeKeystrokes({ page }) {
  await page.evaluate(() => {
    const input = document.querySelector('input[type=search]');
    const shown = () => document.querySelector('[data-results-for]')?.dataset.resultsFor;
    input.addEventListener('keydown', ({ timeStamp }) => {
      const before = input.value;
      globalThis.painted = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (input.value === before || shown() !== input.value) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(document.body, { subtree: true, attributes: true, childList: true });
      });
    });
  });

  const samples = [];
  await page.locator('input[type=search]').focus();
  for (const search of SEARCHES) {
    for (const key of [...search, ...Array(search.length).fill('Backspace')]) {
      await page.keyboard.press(key);
      samples.push(await page.evaluate(() => globalThis.painted));
      await page.waitForTimeout(80);
    }
  }
  return samples;
}

async function timePlainDexie(page, url) {
  const { owner, csrfToken, cookies } = await new Seller(url).logIn(OWNER);
  await page.context().addCookies([...cookies].map(([name, value]) => ({ name, value, url })));
  await page.goto(`${url}/api/health`);
  await page.evaluate(`${readFileSync('node_modules/dexie/dist/dexie.min.js', 'utf8')};\n0`);

  const result = await page.evaluate(
    async ([caller, token, searches]) => {
      const products = [];
      const headers = { 'content-type': 'application/json', 'x-csrf-token': token };
      for (let page = { more: true }; page.more; products.push(...page.products)) {
        page = await (
          await fetch('/api/sync/pull', {
            method: 'POST',
            headers,
            body: JSON.stringify({ ...caller, cursor: page.cursor }),
          })
        ).json();
      }

      const db = new globalThis.Dexie('baseline');
      db.version(1).stores({ products: 'id, sku, title' });
      let startedAt = performance.now();
      await db.products.bulkPut(products);
      const writeMs = performance.now() - startedAt;

      const scansMs = [];
      for (const words of searches.slice(0, 3).map((search) => search.split(' '))) {
        startedAt = performance.now();
        await db.products
          .filter(({ sku, title }) =>
            words.every((word) => `${sku} ${title}`.toLowerCase().includes(word)),
          )
          .toArray();
        scansMs.push(performance.now() - startedAt);
      }
      return { writeMs, scansMs };
    },
    [owner, csrfToken, SEARCHES],
  );
  await page.context().close();
  return result;
}
