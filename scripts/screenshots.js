// Takes every picture in docs/images, from the demo shop on a server of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from './browser.js';

const LAN_NAME = 'packhouse.lan';
const DESKTOP = { width: 1440, height: 810 };
const LAPTOP = { width: 1280, height: 720 };
const TABLET = { width: 1000, height: 670 };

/** Each opens its screen and waits until it is complete. */
const PICTURES = {
  async 'ready-to-ship'(page) {
    await open(page, '/orders/ready', DESKTOP);
    await page
      .getByRole('button', { name: /^Mark packed/ })
      .first()
      .waitFor();
  },

  async 'unlinked-listings'(page) {
    await open(page, '/imports/unlinked', LAPTOP);
    await page
      .getByRole('button', { name: /^Review/ })
      .first()
      .waitFor();
  },

  async calculator(page) {
    await open(page, '/products/calculators', LAPTOP);
    await page.getByRole('link', { name: 'Marketplace' }).click();
    await page.getByRole('region', { name: 'Live result' }).getByText('VAR_').waitFor();
  },

  async reorder(page) {
    await open(page, '/reports/reorder', LAPTOP);
    await page.getByRole('button', { name: /^Draft \d/ }).waitFor();
  },

  async sales(page) {
    await open(page, '/reports', LAPTOP);
    await page.locator('canvas').waitFor();
  },

  async 'scan-and-pack'(page) {
    await open(page, '/orders/pack', TABLET);
    await page.getByRole('button', { name: 'Dark mode' }).click();
    await page
      .getByText(/(\d × .*){3}/)
      .first()
      .click();
    const addOne = page.getByRole('button', { name: /^One more/ }).first();
    await addOne.waitFor();
    await page.context().setOffline(true);
    await addOne.click();
    await page.getByText(/^Right/).waitFor();
    await page.getByRole('button', { name: /^Sync: Offline/ }).waitFor();
  },

  async devices(page) {
    await page.context().setOffline(false);
    await page.setViewportSize({ width: 820, height: 930 });
    await page.goto(`http://${LAN_NAME}:8080/devices`);
    await page.getByRole('tab', { name: 'iPad or iPhone' }).click();
  },
};

async function open(page, path, size) {
  await page.setViewportSize(size);
  await page.goto(path);
  await page.getByRole('button', { name: 'Sync: Online' }).waitFor();
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => {
      const address = /running at (\S+)/.exec(text)?.[1];
      if (address) resolve(address);
    });
    server.on('exit', () => reject(new Error('The server stopped before it was ready.')));
  });
}

async function takePictures(baseURL) {
  const options = await launchOptions();
  const lanName = `--host-resolver-rules=MAP ${LAN_NAME} ${new URL(baseURL).host}`;
  const browser = await chromium.launch({
    ...options,
    // Text without coloured fringes halves the files.
    args: [...options.args, '--disable-lcd-text', '--no-proxy-server', lanName],
  });
  try {
    const page = await browser.newPage({ baseURL, serviceWorkers: 'block' });
    page.setDefaultTimeout(120_000);
    await page.goto('/');
    await page.getByRole('button', { name: 'Explore the demo shop' }).click();
    await page.getByRole('link', { name: /Zero Quantity/ }).waitFor();

    for (const [name, show] of Object.entries(PICTURES)) {
      await show(page);
      await page.mouse.move(0, 0);
      const path = `docs/images/${name}.png`;
      await page.screenshot({ path, animations: 'disabled' });
      console.log(path);
    }
  } finally {
    await browser.close();
  }
}

const data = mkdtempSync(join(tmpdir(), 'packhouse-screenshots-'));
const flags = ['--demo', '--lan', '--lan-names', LAN_NAME, '--host', '127.0.0.1', '--port', '0'];
const server = spawn(process.execPath, ['bin/packhouse.js', 'serve', '--data', data, ...flags], {
  // Without the caller's settings, of which DATABASE_URL could name a real shop.
  env: { PACKHOUSE_LOG_LEVEL: 'error' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const stopped = once(server, 'exit');
try {
  await takePictures(await addressOf(server));
} finally {
  server.kill();
  await stopped;
  rmSync(data, { recursive: true });
}
