import { readdirSync, readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, SIZES, test } from './fixtures.ts';

// The screens are read from the route files and filled by the demo shop, so a new one is covered by itself.
const pathsIn = (file) =>
  [...readFileSync(`src/app/routes/${file}`, 'utf8').matchAll(/\bpath: '([^']+)'/g)].map(
    ([, path]) => path.replace(/\/\{-\$\w+\}/g, '').replace(/\$\w+/g, '2'),
  );
const OUTSIDE = [...pathsIn('entry.ts'), '/no/such/page'];
const INSIDE = [
  '/',
  ...readdirSync('src/app/routes')
    .filter((file) => file !== 'entry.ts')
    .flatMap(pathsIn),
];

async function problemsOn(page) {
  await page.locator('main :is(h1, h2)').first().waitFor();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const sideways = await page.evaluate(() =>
    [document.documentElement, document.querySelector('main')].some(
      (box) => box.scrollWidth > box.clientWidth,
    ),
  );
  return [
    ...violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(sideways ? ['scrolls sideways'] : []),
  ];
}

for (const [size, options] of Object.entries(SIZES)) {
  test.describe(size, () => {
    test.use(options);

    test('every screen has no console error, no sideways scroll and no serious accessibility finding', async ({
      app,
      page,
      server,
    }) => {
      test.setTimeout(600_000);
      // The demo comes first, so that its rows get the low ids that the paths above use.
      await server.restart({ demo: true });
      await server.seller();
      const errors = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      const check = async (path) =>
        expect.soft([...(await problemsOn(page)), ...errors.splice(0)], path).toEqual([]);

      for (const path of OUTSIDE) {
        await app.open(path);
        await check(path);
      }

      await app.open('/login');
      await app.button('Explore the demo shop').click();
      await app.expectSync('Online');
      if (size === 'tablet') await app.chooseFromUserMenu('Dark mode');
      expect(INSIDE.length).toBeGreaterThan(20);
      for (const path of INSIDE) {
        await app.open(path);
        await page.locator('main h1').waitFor();
        await check(path);
      }
    });
  });
}
