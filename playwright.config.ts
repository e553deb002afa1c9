import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.js';

/** The tests that need Background Sync or installation, which the headless shell lacks. */
const INSTALLED = /(?<!-)(bad-network|story)\.spec|is installable/;
/** Those that need only a service worker. Storing the whole app takes seconds, so the rest go without. */
const OFFLINE = /@installed|(browser-faults|shared-device)\.spec/;

/** A run of all the suites, as in CI, works the first week by keyboard and on a phone alone. */
const SPARED =
  process.env.ALL_SUITES_RUN === undefined ? [] : [/on a tablet a seller's first week/];

const shell = { launchOptions: await launchOptions(['chromium-headless-shell']) };
const light = { ...shell, serviceWorkers: 'block' } as const;

export default defineConfig({
  testMatch: '*.spec.ts',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  retries: 0,
  timeout: 150_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    launchOptions: await launchOptions(),
    // Drawing animations without a GPU takes time from the other test.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    // First, because its tests wait the most, and in CI the checks use that time.
    { name: 'installed', testDir: 'tests/e2e', grep: INSTALLED },
    {
      name: 'online',
      testDir: 'tests/e2e',
      grepInvert: [INSTALLED, OFFLINE, ...SPARED],
      use: light,
    },
    { name: 'offline', testDir: 'tests/e2e', grep: OFFLINE, grepInvert: INSTALLED, use: shell },
    { name: 'external', testDir: 'tests/external', use: light },
  ],
});
