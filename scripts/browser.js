import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser that tests drive: PACKHOUSE_BROWSER, one on the PATH, or Playwright's own. */
export async function findBrowser(preferredNames = []) {
  if (process.env.PACKHOUSE_BROWSER) return process.env.PACKHOUSE_BROWSER;
  const { chromium } = await import('@playwright/test');
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = [...preferredNames, ...NAMES].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export async function launchOptions(preferredNames) {
  return {
    executablePath: await findBrowser(preferredNames),
    args: ['--disable-quic', '--disable-gpu'],
  };
}
