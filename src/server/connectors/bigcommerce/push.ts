import { z } from 'zod';
import { batchesOf } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import { checkFirst } from '../check-first.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import type { BigCommerceApi } from './api.ts';
import { idsOf, queueLevels, readLevels, type Tracking } from './inventory.ts';

/** The pauses before each look at whether queued quantities have been applied. */
const SETTLING_MS = [200, 500, 1000, 2000, 4000, 8000];

const PRICE_CALLS = [
  { pricedBy: 'product', path: '/v3/catalog/products', key: 'productId', most: 10 },
  { pricedBy: 'variant', path: '/v3/catalog/variants', key: 'variantId', most: 50 },
] as const;

const GONE = 'It is no longer in BigCommerce, or its stock is tracked another way. Import again.';
const NOT_APPLIED = 'BigCommerce took the quantity, but did not show it in time.';

const trackingOf = ({ reference }: ListingUpdate): Tracking =>
  reference.tracking === 'variant' ? 'variant' : 'product';

/** One thing at a time: BigCommerce warns against writing to its inventory and its catalogue at once. */
export async function pushListings(
  api: BigCommerceApi,
  location: number,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const before = await quantitiesOf(api, location, updates);
  const { results, cleared, moving } = checkFirst(updates, (update) => {
    const quantity = before.get(update);
    return quantity === undefined ? { error: GONE } : { quantity };
  });
  const late = await setQuantities(api, location, moving, before);
  return [
    ...results,
    ...late.map(({ locator }) => ({ locator, error: NOT_APPLIED })),
    ...(await pushPrices(api, cleared)),
  ];
}

type Quantities = Map<ListingUpdate, number | undefined>;

async function quantitiesOf(
  api: BigCommerceApi,
  location: number,
  updates: ListingUpdate[],
): Promise<Quantities> {
  const levels = await readLevels(
    api,
    location,
    updates.map(({ locator }) => idsOf(locator).productId),
  );
  return new Map(updates.map((each) => [each, levels(idsOf(each.locator), trackingOf(each))]));
}

/**
 * Queued writes are applied in no certain order, so this waits for each to show before another can
 * follow it. Any new figure counts, because a sale may come at once. Returns those that never showed.
 */
async function setQuantities(
  api: BigCommerceApi,
  location: number,
  updates: ListingUpdate[],
  before: Quantities,
): Promise<ListingUpdate[]> {
  if (updates.length === 0) return [];
  await queueLevels(
    api,
    location,
    updates.map((each) => ({
      ...idsOf(each.locator),
      tracking: trackingOf(each),
      quantity: each.quantity,
    })),
  );
  let waiting = updates;
  for (const pauseMs of SETTLING_MS) {
    await api.tools.wait(pauseMs);
    const now = await quantitiesOf(api, location, waiting);
    waiting = waiting.filter((each) => now.get(each) === before.get(each));
    if (waiting.length === 0) break;
  }
  return waiting;
}

/** A call that succeeds in part answers 207, with only the records that it changed. */
async function pushPrices(api: BigCommerceApi, updates: ListingUpdate[]): Promise<ListingResult[]> {
  const changed = z.object({ data: z.array(z.object({ id: z.number() })) });
  const results: ListingResult[] = [];
  for (const { pricedBy, path, key, most } of PRICE_CALLS) {
    const priced = updates.flatMap(({ locator, reference, price }) =>
      price === undefined || reference.pricedBy !== pricedBy
        ? []
        : { locator, id: idsOf(locator)[key], price: Number(formatMoney(price)) },
    );
    for (const batch of batchesOf(priced, most)) {
      const { data } = await api.call(
        'PUT',
        path,
        changed,
        batch.map(({ id, price }) => ({ id, price })),
      );
      const refused = batch.filter((sent) => !data.some(({ id }) => id === sent.id));
      results.push(
        ...refused.map(({ locator }) => ({
          locator,
          error: 'BigCommerce did not take the price.',
        })),
      );
    }
  }
  return results;
}
