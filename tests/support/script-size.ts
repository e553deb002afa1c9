/** The scripts that a page has fetched, as they came over the wire, by the time that it shows a field. */
export async function scriptKilobytes(page, url) {
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('input').first().waitFor();
  const bytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  return bytes / 1000;
}
