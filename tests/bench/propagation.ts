import { setImmediate, setTimeout } from 'node:timers/promises';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { createAccountByCli, OWNER, serveByCli } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';
import { ms, percentile } from './measure.ts';

const SALES = 100;
const STOCK = 1000;

/** From a sale on one storefront to the lower quantity on another, both over HTTP. */
export async function benchPropagation() {
  const place = await emptyPlace();
  await createAccountByCli(place);
  const server = await serveByCli(place, ['--allow-private-stores']);
  const stores = [
    await Storefront.start({ name: 'Selling' }),
    await Storefront.start({ name: 'Following' }),
  ];
  try {
    const seller = await new Seller(server.url).logIn(OWNER);
    const { sku, title, price } = await seller.addProduct('MUG', STOCK);
    const [, followed] = stores.map((store) =>
      store.shop.list({ id: sku, sku, title, price, quantity: STOCK }),
    );
    for (const store of stores) await seller.connect(store);

    const samples = [];
    for (let sold = 1; sold <= SALES; sold++) {
      const startedAt = performance.now();
      stores[0].shop.sell({ items: [{ listingId: sku, quantity: 1 }] });
      while (followed.quantity !== STOCK - sold && performance.now() - startedAt < 10_000)
        await setImmediate();
      samples.push(performance.now() - startedAt);
      await setTimeout(20);
    }
    const p95 = percentile(samples, 0.95);
    return [
      {
        measure: "Sale to another storefront's quantity, p95",
        ours: ms(p95),
        baseline: '',
        result: '',
        target: 'under 1 s',
        met: p95 < 1000,
      },
    ];
  } finally {
    await Promise.all([server.stop(), ...stores.map((store) => store.stop())]);
    await place.remove();
  }
}
