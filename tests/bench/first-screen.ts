import { serveByCli, createAccountByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { scriptKilobytes } from '../support/script-size.ts';
import { under } from './measure.ts';

export async function benchFirstScreen(newPage) {
  const place = await emptyPlace();
  await createAccountByCli(place);
  const server = await serveByCli(place);
  try {
    const sizeOf = async (path) => {
      const page = await newPage();
      return scriptKilobytes(page, server.url + path).finally(() => page.context().close());
    };
    return [
      under('JavaScript before the first screen, compressed', await sizeOf('/login'), 300, 'kB'),
      under('The same for the time logger', await sizeOf('/time-logger'), 150, 'kB'),
    ];
  } finally {
    await server.stop();
    await place.remove();
  }
}
