import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.js';

/** The tests that need a service worker, Background Sync or installation. */
const INSTALLED = /@installed|(?<!-)(bad-network|browser-faults|shared-device|story)\.spec/;

// The others take half the time in the headless shell, without storing the whole app first.
const light = {
  launchOptions: await launchOptions(['chromium-headless-shell']),
  serviceWorkers: 'block',
} as const;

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
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'online', testDir: 'tests/e2e', grepInvert: INSTALLED, use: light },
    { name: 'installed', testDir: 'tests/e2e', grep: INSTALLED },
    { name: 'external', testDir: 'tests/external', use: light },
  ],
});
