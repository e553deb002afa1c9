import { onShelf } from '../domain/stock/levels.ts';
import type { Clock } from '../domain/time.ts';
import type { Product } from '../domain/wire/product.ts';
import type { DeviceDb, Tally } from './device-db.ts';
import { serverNow } from './outbox.ts';

/** A figure for the whole of a product, or units to add to the figure so far. */
export type TallyEntry = { count: number } | { add: number };

/**
 * Changes a product's figure in a count. Each product keeps the time at which it was counted, and
 * the server adds what has moved since, so orders may go on shipping until the count is finished.
 */
export function tally(
  db: DeviceDb,
  clock: Clock,
  { area, product }: { area: string; product: Product },
  entry: TallyEntry,
): Promise<Tally> {
  return db.transaction('rw', db.tallies, db.state, async () => {
    const last = await db.tallies.get(product.id);
    // Adding keeps the time: units counted earlier may have shipped since, and are still in the figure.
    const counted =
      'add' in entry && last?.area === area && last.count > 0
        ? { ...last, count: last.count + entry.add }
        : {
            productId: product.id,
            sku: product.sku,
            area,
            count: 'add' in entry ? entry.add : entry.count,
            expected: onShelf(product),
            countedAt: await serverNow(db, clock),
          };
    await db.tallies.put(counted);
    return counted;
  });
}

export function readTallies(db: DeviceDb, area: string): Promise<Tally[]> {
  return db.tallies.filter((each) => each.area === area).toArray();
}

export function forgetTallies(
  db: DeviceDb,
  tallies: readonly Pick<Tally, 'productId'>[],
): Promise<void> {
  return db.tallies.bulkDelete(tallies.map(({ productId }) => productId));
}
