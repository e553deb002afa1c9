import { z } from 'zod';
import type { Mills } from '../../../domain/money.ts';
import { addMs, later } from '../../../domain/time.ts';
import { isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { withIdempotencyKey, type SquareApi } from './api.ts';
import { isSoldAt, objectsOf, stockOf, termsAt, variation, whyUnmanaged } from './catalogue.ts';
import type { Location } from './location.ts';
import { toMoney } from './money.ts';

const GONE = 'Square no longer sells it here.';
const PRICE_TRIES = 3;

/** Only what a price lies in is named. Everything else is carried along unread. */
const wholeVariation = z.looseObject({
  id: z.string(),
  version: z.int().optional(),
  item_variation_data: z.looseObject({
    location_overrides: z.array(z.looseObject({ location_id: z.string().optional() })).optional(),
  }),
});

export async function pushListings(
  api: SquareApi,
  location: Location,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const objects = await objectsOf(
    api,
    updates.map(({ locator }) => locator),
  );
  const refused = updates.flatMap(({ locator }) => {
    const each = variation.safeParse(objects.get(locator)).data;
    const error = each && isSoldAt(each, location.id) ? whyUnmanaged(each, location.id) : GONE;
    return error === undefined ? [] : [{ locator, error }];
  });
  const without = (results: ListingResult[]): ListingUpdate[] =>
    updates.filter(({ locator }) => !results.some((result) => result.locator === locator));

  const results = [...refused, ...(await pushQuantities(api, location.id, without(refused)))];
  // One at a time: Square refuses a write to the catalogue while another is under way.
  for (const { locator, price } of without(results)) {
    if (price !== undefined)
      results.push({ locator, error: await pushPrice(api, location, objects.get(locator), price) });
  }
  return results;
}

/** Gives a result for each listing that held another quantity than expected, and was left alone. */
async function pushQuantities(
  api: SquareApi,
  locationId: string,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const beforeReading = api.answeredAt;
  const stock = await stockOf(
    api,
    locationId,
    updates.map(({ locator }) => locator),
  );
  const surprises: ListingResult[] = [];
  const changes: object[] = [];

  for (const { locator, quantity, lastQuantity } of updates) {
    const { quantity: found = 0, changedAt } = stock.get(locator) ?? {};
    if (found === quantity) continue;
    if (lastQuantity !== null && found !== lastQuantity) {
      surprises.push({ locator, foundQuantity: found });
      continue;
    }
    // Square applies changes in the order of their times. A count that dates from our reading comes
    // after every sale that we have seen, and any sale since then still comes off it.
    const occurred_at = changedAt ? later(beforeReading, addMs(changedAt, 1)) : beforeReading;
    const physical_count = {
      catalog_object_id: locator,
      location_id: locationId,
      state: 'IN_STOCK',
      quantity: String(quantity),
      occurred_at,
    };
    changes.push({ type: 'PHYSICAL_COUNT', physical_count });
  }

  // Otherwise Square skips a count that equals the last one, whatever has sold in between.
  const payload = withIdempotencyKey({ changes, ignore_unchanged_counts: false });
  if (changes.length > 0)
    await api.call('POST', '/inventory/changes/batch-create', z.object({}), payload);
  return surprises;
}

/** Returns why it was refused, if it was. A variation can only be replaced whole, at its present version. */
async function pushPrice(
  api: SquareApi,
  location: Location,
  record: unknown,
  price: Mills,
  triesLeft = PRICE_TRIES,
): Promise<string | undefined> {
  const each = variation.safeParse(record).data;
  if (!each) return GONE;
  const { pricing_type, price_money } = termsAt(each, location.id);
  // A variable price is typed in at the counter.
  if (pricing_type === 'VARIABLE_PRICING' || price_money === price) return undefined;

  try {
    const object = repriced(wholeVariation.parse(record), location, price);
    await api.call('POST', '/catalog/object', z.object({}), withIdempotencyKey({ object }));
    return undefined;
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    const fresh = (await objectsOf(api, [each.id])).get(each.id);
    const wasStale = fresh?.version !== each.version;
    return wasStale && triesLeft > 1
      ? pushPrice(api, location, fresh, price, triesLeft - 1)
      : error.message;
  }
}

/** Changes the location's own price if it has one, and else the price that all locations share. */
function repriced(
  object: z.output<typeof wholeVariation>,
  { id, currency }: Location,
  price: Mills,
): object {
  const data = object.item_variation_data;
  const own = data.location_overrides?.find(
    ({ location_id, price_money }) => location_id === id && price_money,
  );
  (own ?? data).price_money = toMoney(price, currency);
  return object;
}
