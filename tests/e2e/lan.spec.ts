import { execFileSync, spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/browser.js';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { App } from './app.ts';
import { expect, ordersToPack, SIZES, statusesOf, test } from './fixtures.ts';

const NAME = 'packhouse.lan';
const CERTUTIL = 'certutil';

/** Chromium on Linux trusts what is in the NSS database of its home folder. */
function trust(home, certificateFile) {
  const store = join(home, '.pki', 'nssdb');
  mkdirSync(store, { recursive: true });
  const certutil = (...args) => execFileSync(CERTUTIL, ['-d', `sql:${store}`, ...args]);
  certutil('-N', '--empty-password');
  certutil('-A', '-n', 'Packhouse', '-t', 'C,,', '-i', certificateFile);
}

function canTrust() {
  return process.platform === 'linux' && !spawnSync(CERTUTIL).error;
}

async function openTablet(home) {
  const options = await launchOptions();
  return chromium.launchPersistentContext(join(home, 'profile'), {
    ...options,
    ...SIZES.tablet,
    args: [...options.args, '--no-proxy-server', `--host-resolver-rules=MAP ${NAME} 127.0.0.1`],
    env: { ...process.env, HOME: home },
    serviceWorkers: 'allow',
  });
}

test('a tablet trusts a --lan server from its set-up page, installs the app, and starts with the server gone', async ({
  seller,
  server,
}, testInfo) => {
  test.skip(!canTrust() && !process.env.CI, 'This needs Linux, and certutil from libnss3-tools.');
  const https = { kind: 'lan', names: [NAME] };
  await server.restart({ https });
  await ordersToPack(seller, 1);
  const home = testInfo.outputPath('home');
  const address = `${NAME}:${new URL(server.url).port}`;
  let tablet = await openTablet(home);

  async function restartBrowser() {
    await tablet.close();
    tablet = await openTablet(home);
    return new App(await tablet.newPage(), `https://${address}`);
  }

  try {
    const page = await tablet.newPage();
    await expect(page.goto(`https://${address}`)).rejects.toThrow('ERR_CERT_AUTHORITY_INVALID');
    const guide = await tablet.newPage();
    await guide.goto(`http://${address}`);
    await expect(
      guide.getByRole('img', { name: `QR code of http://${address}/devices` }),
    ).toBeVisible();
    await expect(guide.getByRole('tab', { name: 'Android', selected: true })).toBeVisible();
    const [download] = await Promise.all([
      guide.waitForEvent('download'),
      guide.getByRole('link', { name: 'Download certificate' }).click(),
    ]);
    const file = testInfo.outputPath(download.suggestedFilename());
    await download.saveAs(file);
    const { fingerprint256 } = new X509Certificate(readFileSync(file));
    await expect(guide.getByLabel('Fingerprint')).toHaveText(fingerprint256.replaceAll(':', ' '));
    await expect(guide.getByText('This device trusts the server.')).toBeHidden();

    await tablet.close();
    trust(home, file);
    let app = await restartBrowser();
    await app.page.goto(`http://${address}`);
    await expect(app.page.getByText('This device trusts the server.')).toBeVisible();
    await app.page.getByRole('link', { name: 'Open Packhouse' }).click();
    await app.submitLogin(seller);
    await app.expectSync('Online');
    await app.installed();

    await server.running.stop();
    app = await restartBrowser();
    const response = await app.open('/orders/ready');
    expect(response.fromServiceWorker()).toBe(true);
    await app.pack('A1');
    await app.expectSync('Offline, 1 waiting');

    await server.restart({ https });
    await expect.poll(() => statusesOf(seller), { timeout: 60_000 }).toEqual([OrderStatus.Packed]);
  } finally {
    await tablet.close();
  }
});
