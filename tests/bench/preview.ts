import { ms } from './measure.ts';

const FORMULA = 'price(({cost} * 2.35 + 0.30) / (1 - 0.129), 0.99, up)';

/** Previews a default calculator for every channel, and watches for pauses between the page's frames. */
export async function timePreview(app) {
  const { page } = app;
  await app.goTo('/products/calculators/new');
  await page.getByLabel('Sets').selectOption('Listing price');
  for (const label of await page
    .getByRole('group')
    .getByText(/^Store \d/)
    .all())
    await label.click();
  await app.card('Live result').getByText('The result appears').waitFor();

  await page.evaluate(() => {
    let last = performance.now();
    globalThis.longestPauseMs = 0;
    requestAnimationFrame(function frame() {
      globalThis.longestPauseMs = Math.max(globalThis.longestPauseMs, performance.now() - last);
      last = performance.now();
      requestAnimationFrame(frame);
    });
  });
  const startedAt = performance.now();
  await app.fill({ Formula: FORMULA });
  const changed = app.card('What saving would change').locator('dd').first();
  await changed.waitFor({ timeout: 120_000 });
  const previewMs = performance.now() - startedAt;
  const pauseMs = await page.evaluate(() => globalThis.longestPauseMs);

  return {
    measure: `Longest pause of the page while ${await changed.textContent()} price changes are previewed`,
    ours: ms(pauseMs),
    baseline: ms(previewMs),
    result: `${((pauseMs / previewMs) * 100).toFixed(1)}% of the preview`,
    target: 'under 10%',
    met: pauseMs / previewMs < 0.1,
  };
}
