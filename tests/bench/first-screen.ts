import { serveByCli, createAccountByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { under } from './measure.ts';

/** The scripts that a page has fetched, as they came over the wire, by the time that it shows a field. */
async function kilobytesFor(page, url) {
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('input').first().waitFor();
  const bytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  await page.context().close();
  return bytes / 1000;
}

export async function benchFirstScreen(newPage) {
  const place = await emptyPlace();
  await createAccountByCli(place);
  const server = await serveByCli(place);
  try {
    const sizeOf = async (path) => kilobytesFor(await newPage(), server.url + path);
    return [
      under('JavaScript before the first screen, compressed', await sizeOf('/login'), 300, 'kB'),
      under('The same for the time logger', await sizeOf('/time-logger'), 150, 'kB'),
    ];
  } finally {
    await server.stop();
    await place.remove();
  }
}
