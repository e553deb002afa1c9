export const SEARCHES = [
  'merino navy',
  'dpk-ald',
  'rain shell 1999',
  'g12-3',
  'kestrel mug oat',
  'blanket',
];

/** From each key event to the frame after the list has taken in the results for that text. */
export async function timeKeystrokes({ page }) {
  await page.evaluate(() => {
    const input = document.querySelector('input[type=search]');
    const shown = () => document.querySelector('[data-results-for]')?.dataset.resultsFor;
    input.addEventListener('keydown', ({ timeStamp }) => {
      const before = input.value;
      globalThis.painted = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (input.value === before || shown() !== input.value) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(document.body, { subtree: true, attributes: true, childList: true });
      });
    });
  });

  const samples = [];
  await page.locator('input[type=search]').focus();
  for (const search of SEARCHES) {
    for (const key of [...search, ...Array(search.length).fill('Backspace')]) {
      await page.keyboard.press(key);
      samples.push(await page.evaluate(() => globalThis.painted));
      await page.waitForTimeout(80);
    }
  }
  return samples;
}
