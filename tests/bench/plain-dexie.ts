import { readFileSync } from 'node:fs';
import { SEARCHES } from './search.ts';

/** What plain Dexie takes to store and to scan a shop's products, in the same browser. */
export async function timePlainDexie(page, { url, owner, csrfToken, cookies }) {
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
