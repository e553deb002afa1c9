import { OWNER } from '../support/cli.ts';
import { percentile, timed } from './measure.ts';

const PATIENT = { timeout: 300_000 };
const PRODUCT_LIST = '/products/list/active';
const FIRST_PRODUCT = 'main [role=row] a[href^="/products/"]';
const ROUNDS = 5;

/** Resolves with the page's age once something matches. Plain selectors: looking up roles is itself a long task. */
async function shownAt(page, selector) {
  const found = (wanted) => document.querySelector(wanted) && performance.now();
  return (await page.waitForFunction(found, selector, PATIENT)).jsonValue();
}

export async function openLogin(app) {
  await app.open('/login');
  await app.installed();
  await app.fill({ 'Login ID': OWNER.username, Password: OWNER.password });
}

/** Until the dashboard shows its product count, which comes from the worker's search index. */
export function timeFirstSync({ page }) {
  return timed(async () => {
    await page.keyboard.press('Enter');
    await page.waitForFunction(
      () => /\d/.test(document.querySelector('main a[href$="/list/active"]')?.textContent ?? ''),
      null,
      { ...PATIENT, polling: 20 },
    );
  });
}

export async function openProductList(app, productCount) {
  await app.button('Products').click();
  await app.page.getByRole('link', { name: 'All Products' }).click();
  await shownAt(app.page, `[aria-rowcount="${productCount + 1}"]`);
}

/** A steady roll of the wheel, then leaps to the end and back. */
export async function scrollList({ page }) {
  await page.mouse.move(800, 600);
  for (const pixels of [...Array(60).fill(240), ...Array(10).fill(400_000), -5_000_000]) {
    await page.mouse.wheel(0, pixels);
    await page.waitForTimeout(pixels === 240 ? 16 : 150);
  }
}

/** With the list open and the network away, 100 products change. From its return until the list shows that. */
export async function timeCatchUp({ page }, seller, productCount) {
  const context = page.context();
  const firstId = Number(
    /\d+/.exec(await page.locator(FIRST_PRODUCT).first().getAttribute('href'))[0],
  );
  const [times, sizes] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await context.setOffline(true);
    const ids = Array.from({ length: 99 }, (_, index) => 1 + round + index * (productCount / 100));
    const title = `Renamed ${round}`;
    await seller.push(
      ...ids.map((productId) => ({ name: 'stock.adjust', args: { productId, delta: 1 } })),
      { name: 'product.update', args: { productId: firstId, changes: { title } } },
    );

    const pulled = context.waitForEvent('requestfinished', (request) =>
      request.url().endsWith('/sync/pull'),
    );
    const shows = (text) => document.querySelector('main').textContent.includes(text);
    times.push(
      await timed(() =>
        Promise.all([page.waitForFunction(shows, title), context.setOffline(false)]),
      ),
    );
    sizes.push((await (await pulled).sizes()).responseBodySize);
  }
  return { catchUpMs: percentile(times, 0.5), catchUpBytes: percentile(sizes, 0.5) };
}

/** Each time in a new tab with no other open, from the start of its navigation. */
export async function timeReopening(context, url) {
  await context.setOffline(true);
  async function inNewTab(path, measure) {
    const earlier = context.pages();
    const page = await context.newPage();
    await Promise.all(earlier.map((each) => each.close()));
    await page.goto(url + path, { waitUntil: 'commit' });
    return measure(page);
  }

  const samples = { rowsMs: [], searchableMs: [], readyMs: [] };
  for (let round = 0; round < ROUNDS; round++) {
    await inNewTab(PRODUCT_LIST, async (page) => {
      samples.rowsMs.push(await shownAt(page, FIRST_PRODUCT));
      await page.locator('input[type=search]').fill('merino');
      samples.searchableMs.push(await shownAt(page, '[data-results-for=merino]'));
    });
    samples.readyMs.push(
      await inNewTab('/orders/ready', (page) => shownAt(page, 'main [aria-label^="Mark packed"]')),
    );
  }
  await context.setOffline(false);
  return Object.fromEntries(
    Object.entries(samples).map(([name, each]) => [name, percentile(each, 0.5)]),
  );
}
