import { setTimeout } from 'node:timers/promises';
import { likeness, wordsOf } from '../../src/domain/listings/title-index.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { fasterBy, ms, percentile } from './measure.ts';
import { benchProducts, buildShop } from './shop.ts';

const BASELINE_SAMPLE = 50;

/** Compares a few listings with every product, and works out what all of them would take. */
function everyPairMs(listings, products) {
  const titles = products.map(({ title }) => wordsOf(title));
  const startedAt = performance.now();
  for (const listing of listings.slice(0, BASELINE_SAMPLE)) {
    const words = wordsOf(listing.title);
    const best = titles.reduce((most, title) => Math.max(most, likeness(words, title)), 0);
    if (best === 0) throw new Error(`Nothing is like ${listing.title}.`);
  }
  return ((performance.now() - startedAt) * listings.length) / BASELINE_SAMPLE;
}

/** Asks for the task over and over, which also shows how long other requests wait for it. */
async function watch(seller, path) {
  const startedAt = performance.now();
  let { task } = await seller.post(path);
  const waits = [];
  while (task.status === 'running') {
    await setTimeout(20);
    const askedAt = performance.now();
    ({ task } = await seller.get(`/api/tasks/${task.id}`));
    waits.push(performance.now() - askedAt);
  }
  if (task.status !== 'done') throw new Error(task.message);
  return { elapsedMs: performance.now() - startedAt, waits };
}

/** One listing for every five products, each of which only its title can match. */
export async function benchMatching(productCount) {
  const place = await emptyPlace();
  await buildShop(place, productCount, 0);
  const products = benchProducts(productCount);
  const store = await Storefront.start({ name: 'Bench' });
  const wanted = products.filter((_, index) => index % 5 === 0);
  const listings = wanted.map(({ title }) =>
    store.shop.list({ sku: null, title: `New ${title}`, price: '10.00', quantity: 1 }),
  );
  const server = await serveByCli(place, ['--allow-private-stores']);
  try {
    const seller = await new Seller(server.url).logIn(OWNER);
    const body = { type: 'oblivia', internalName: 'Bench', settings: store.settings };
    const { channel } = await seller.post('/api/channels', body);
    const { elapsedMs, waits } = await watch(seller, `/api/remote-listings/init-job/${channel.id}`);

    const firstPage = (await seller.get('/api/remote-listings')).listings.data;
    const wrong = firstPage.find(({ matches }, index) => matches[0]?.sku !== wanted[index].sku);
    if (wrong) throw new Error(`${wrong.title} was matched with ${wrong.matches[0]?.title}.`);

    const count = listings.length.toLocaleString('en-US');
    const p95 = percentile(waits, 0.95);
    return [
      fasterBy(
        `Importing and matching ${count} listings, against comparing every pair`,
        elapsedMs,
        everyPairMs(listings, products),
        10,
      ),
      {
        measure: 'A request meanwhile, p95',
        ours: ms(p95),
        baseline: '',
        result: '',
        target: 'under 250 ms',
        met: p95 < 250,
      },
    ];
  } finally {
    await Promise.all([server.stop(), store.stop()]);
    await place.remove();
  }
}
