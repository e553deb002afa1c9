import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/browser.js';

/** A browser with a profile on disk. A throwaway context keeps IndexedDB in memory, which flatters it. */
export async function openBrowser(profiles) {
  const options = { ...(await launchOptions()), viewport: { width: 1440, height: 900 } };
  const context = await chromium.launchPersistentContext(
    mkdtempSync(join(profiles, 'profile-')),
    options,
  );
  keepNoResponses(context);
  // tsx names functions with this helper, also those that are sent into the page.
  await context.addInitScript('globalThis.__name = (value) => value');
  return context.pages()[0];
}

/**
 * Playwright has each tab keep a copy of every response, which is a whole download that no
 * seller's browser would hold. It has no option for that, so its command is changed on the way out.
 */
function keepNoResponses(context) {
  const transport = context._connection.toImpl(context.browser())._connection._transport;
  const send = transport.send.bind(transport);
  const params = { maxTotalBufferSize: 1, maxResourceBufferSize: 1 };
  transport.send = (command) =>
    send(command.method === 'Network.enable' ? { ...command, params } : command);
}
