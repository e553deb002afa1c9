// Draws each app's PNG icons from its logo.svg.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from './browser.js';

const browser = await chromium.launch(await launchOptions());

async function drawIcons(folder) {
  const logo = readFileSync(`${folder}/logo.svg`, 'utf8');
  // A maskable icon fills its square, and keeps the drawing inside the circle that every mask leaves.
  const maskable = logo
    .replace('viewBox="0 0 64 64"', 'viewBox="-8 -8 80 80"')
    .replace('<rect width="64" height="64" rx="14"', '<rect x="-8" y="-8" width="80" height="80"');

  for (const [name, svg] of Object.entries({ icon: logo, maskable })) {
    for (const size of [192, 512]) {
      const page = await browser.newPage({ viewport: { width: size, height: size } });
      await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
      await page.screenshot({ path: `${folder}/${name}-${size}.png`, omitBackground: true });
    }
  }
}

await drawIcons('public/icons');
await drawIcons('src/time-logger/public/icons');
await browser.close();
