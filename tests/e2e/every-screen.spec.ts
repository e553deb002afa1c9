import { readdirSync, readFileSync } from 'node:fs';
import axe from 'axe-core';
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

/** The region rule is the slowest, and its findings are never serious. */
const SKIPPED = { region: { enabled: false } };

/** Contrast is checked once in each theme, and structure once as a table and once as cards. */
const AXE_OPTIONS = {
  phone: { rules: { ...SKIPPED, 'color-contrast': { enabled: false } } },
  tablet: { runOnly: ['color-contrast', 'link-in-text-block', 'scrollable-region-focusable'] },
  desktop: { rules: SKIPPED },
};

async function problemsOn(page, size) {
  const options = { resultTypes: ['violations'], ...AXE_OPTIONS[size] };
  const violations = await page.evaluate(
    async (own) => (await globalThis.axe.run({ exclude: '[data-live-announcer]' }, own)).violations,
    options,
  );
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

/** As a link would, without starting the app again. It goes by way of no screen, so that the last one is gone. */
async function moveTo(page, path) {
  const go = (to) => page.evaluate((own) => history.pushState({}, '', own), to);
  const nowhere = page.getByText('Page Not Found');
  await go('/nowhere');
  await nowhere.waitFor();
  await go(path);
  await nowhere.waitFor({ state: 'detached' });
}

/** Makes the open page that of another device. The tablet is dark. */
async function showAs(page, devTools, size) {
  const { viewport, hasTouch = false } = SIZES[size];
  await devTools.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch });
  await page.setViewportSize(viewport);
  await page.evaluate(
    async (theme) => {
      document.documentElement.dataset.theme = theme;
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      for (const animation of document.getAnimations())
        if (animation instanceof CSSTransition) animation.finish();
    },
    size === 'tablet' ? 'dark' : 'light',
  );
}

test('at three widths, no screen has a console error, a sideways scroll or a serious accessibility finding', async ({
  app,
  context,
  page,
  server,
}) => {
  test.setTimeout(900_000);
  // The demo comes first, so that its rows get the low ids that the paths above use.
  await server.restart({ demo: true });
  await server.seller();
  const devTools = await context.newCDPSession(page);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  async function check(path, heading) {
    await page.locator(heading).first().waitFor();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    for (const size of Object.keys(SIZES)) {
      await showAs(page, devTools, size);
      const problems = [...(await problemsOn(page, size)), ...errors.splice(0)];
      expect.soft(problems, `${path} on a ${size}`).toEqual([]);
    }
  }

  for (const path of OUTSIDE) {
    await app.open(path);
    await page.evaluate(axe.source);
    await check(path, 'main :is(h1, h2)');
  }
  await app.open('/login');
  await app.button('Explore the demo shop').click();
  await app.expectSync('Online');
  expect(INSIDE.length).toBeGreaterThan(20);
  await page.evaluate(axe.source);
  for (const path of INSIDE) {
    await moveTo(page, path);
    await check(path, 'main h1');
  }
});
