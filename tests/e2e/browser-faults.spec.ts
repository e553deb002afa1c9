import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/browser.js';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { App } from './app.ts';
import { expect, ordersToPack, statusesOf, test, withoutBackgroundSync } from './fixtures.ts';

const { Ready, Packed } = OrderStatus;

/** Makes the page's next writes to IndexedDB fail as the browser would fail them. */
function breakStorage(page, errorName, times) {
  return page.evaluate(
    ([name, count]) => {
      const { add } = IDBObjectStore.prototype;
      globalThis.failuresLeft = count;
      IDBObjectStore.prototype.add = function (...args) {
        if (globalThis.failuresLeft-- > 0) throw new DOMException('Storage failed.', name);
        return add.apply(this, args);
      };
    },
    [errorName, times],
  );
}

test('O8: after a lost IndexedDB connection the change is saved on a new one', async ({
  app,
  page,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller, '/orders/ready');
  await breakStorage(page, 'UnknownError', 1);

  await app.pack('A1');
  await expect.poll(() => statusesOf(seller)).toEqual([Packed]);
  expect(await page.evaluate(() => globalThis.failuresLeft)).toBeLessThan(0);
});

test('a tab that loaded past its service worker still opens screens offline', async ({
  app,
  context,
  page,
  seller,
  network,
}) => {
  await app.logIn(seller);
  await app.installed();
  const devTools = await context.newCDPSession(page);
  await Promise.all([
    page.waitForEvent('load'),
    devTools.send('Page.reload', { ignoreCache: true }),
  ]);
  await app.expectSync('Online');
  await app.installed();

  network.down = true;
  await page.getByRole('link', { name: 'Customer Flags' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Customer Flags');
});

test('O8: when storage is full the screen says "not saved" and shows no tick', async ({
  app,
  page,
  seller,
}) => {
  await ordersToPack(seller, 1);
  await app.logIn(seller, '/orders/ready');
  await breakStorage(page, 'QuotaExceededError', Infinity);

  await app.button('Mark packed: A1').click();
  await expect(page.getByRole('alert')).toContainText('Not saved.');
  await expect(app.row('A1')).toContainText('Ready');
  expect(await statusesOf(seller)).toEqual([Ready]);
});

test('O9: wiped storage with the cookie kept gives a full download and no duplicates', async ({
  app,
  page,
  context,
  seller,
}) => {
  await ordersToPack(seller, 2);
  await app.logIn(seller, '/orders/ready');
  await app.pack('A1');
  await app.expectSync('Online');

  await page.goto('about:blank');
  const devTools = await context.newCDPSession(page);
  await devTools.send('Storage.clearDataForOrigin', {
    origin: app.url,
    storageTypes: 'indexeddb,cache_storage,service_workers',
  });
  await app.goTo('/orders/ready');

  await expect(page.getByRole('row')).toHaveText([/Order/, /A1.*Packed/, /A2.*Ready/]);
  await app.open('/products/list');
  await expect(app.row('MUG')).toHaveCount(1);
});

test('O10: when a new version upgrades the database, the old tab asks to reload and the outbox is intact', async ({
  app,
  page,
  context,
  newTab,
  network,
  seller,
}) => {
  await withoutBackgroundSync(context);
  await ordersToPack(seller, 2);
  await app.logIn(seller, '/orders/ready');
  const newer = await newTab();
  await newer.open('/api/health');
  network.down = true;
  await app.pack('A1');

  await newer.page.evaluate(
    ({ accountId, userId }) =>
      new Promise((resolve) => {
        const request = indexedDB.open(`packhouse-${accountId}-${userId}`, 1000);
        request.onupgradeneeded = () => request.result.createObjectStore('addedByNewVersion');
        request.onsuccess = () => resolve(request.result.close());
      }),
    seller.owner,
  );

  await expect(page.getByText('Packhouse was updated in another tab').first()).toBeVisible();
  expect((await newer.stored(seller)).outbox).toHaveLength(1);
  network.down = false;
  await app.button('Reload').click();
  await expect.poll(() => statusesOf(seller)).toEqual([Packed, Ready]);
});

test('O11: ten tabs share one event stream, and another takes over when its owner closes', async ({
  app,
  newTab,
  network,
  seller,
}) => {
  const { product } = await ordersToPack(seller, 1);
  await app.logIn(seller);
  await expect.poll(() => network.openStreams).toBe(1);
  const others = [];
  for (let count = 0; count < 9; count++) {
    others.push(await newTab());
    await others.at(-1).goTo('/orders/ready');
  }
  const streamsOpened = () => network.count('GET /api/sse-messenger 200');
  expect([network.openStreams, streamsOpened()]).toEqual([1, 1]);

  await app.page.close();
  await expect.poll(() => [network.openStreams, streamsOpened()]).toEqual([1, 2]);
  await seller.addOrder(product, 1, { external_id: 'LATE' });
  for (const tab of others) await expect(tab.row('LATE')).toBeVisible();
});

test('O12: after a deployment old tabs still open new screens, and only the update button reloads', async ({
  app,
  page,
  newTab,
  seller,
  server,
}, testInfo) => {
  await app.logIn(seller);
  await app.installed();
  const bystander = await newTab();
  await bystander.goTo('/');
  for (const tab of [app, bystander])
    await tab.page.evaluate(() => (globalThis.neverReloaded = true));
  const neverReloaded = (tab) => tab.page.evaluate(() => globalThis.neverReloaded);
  const visit = async (tab, link, heading) => {
    await tab.page
      .getByRole('navigation', { name: 'Main' })
      .getByRole('link', { name: link })
      .click();
    await expect(tab.page.getByRole('heading', { name: heading, level: 1 })).toBeVisible();
  };

  const webDir = testInfo.outputPath('next-version');
  const build = ['node_modules/vite/bin/vite.js', 'build', '--outDir', webDir];
  await promisify(execFile)(process.execPath, build, {
    env: { ...process.env, PACKHOUSE_BUILD_VERSION: '99.0.0' },
  });
  await server.restart({ webDir });

  const update = app.button('Click here to refresh to version 99.0.0');
  await expect(update).toBeVisible();

  await visit(app, 'Pending', 'Pending Orders');
  expect(await neverReloaded(app)).toBe(true);
  await Promise.all([page.waitForEvent('load'), update.click()]);
  expect(await neverReloaded(app)).toBeUndefined();
  await app.expectSync('Online');
  await expect(update).toBeHidden();

  await visit(bystander, 'Ready to Ship', 'Ready to Ship');
  expect(await neverReloaded(bystander)).toBe(true);
});

test('O14: over plain HTTP on a LAN online use works, and a banner explains HTTPS', async ({
  network,
  seller,
}) => {
  const { product } = await ordersToPack(seller, 1);
  const options = await launchOptions();
  // A name other than localhost is not a secure context, although it leads to this machine.
  const browser = await chromium.launch({
    ...options,
    args: [
      ...options.args,
      '--no-proxy-server',
      '--host-resolver-rules=MAP packhouse.test 127.0.0.1',
    ],
  });
  try {
    const app = new App(
      await browser.newPage(),
      network.url.replace('127.0.0.1', 'packhouse.test'),
    );
    await app.logInByForm(seller, '/orders/ready');
    expect(
      await app.page.evaluate(() => [
        isSecureContext,
        'locks' in navigator,
        'randomUUID' in crypto,
      ]),
    ).toEqual([false, false, false]);
    await expect(app.page.getByText('Offline use needs HTTPS')).toBeVisible();

    await app.pack('A1');
    await expect.poll(() => statusesOf(seller)).toEqual([Packed]);
    await seller.addOrder(product, 1, { external_id: 'LATE' });
    await expect(app.row('LATE')).toBeVisible();
  } finally {
    await browser.close();
  }
});
