import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { units } from '../../../domain/wire/scalars.ts';
import { isFault } from '../channel-error.ts';
import { checkFirst } from '../check-first.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { listOf, type SquarespaceApi } from './api.ts';
import { idsOf, UNLIMITED } from './listings.ts';

const INVENTORY = '/1.0/commerce/inventory';

const levels = z.object({
  inventory: listOf(z.object({ variantId: z.string(), quantity: units, isUnlimited: z.boolean() })),
});

const variantOf = ({ locator }: ListingUpdate): string => idsOf(locator).variantId;

/** One unknown variant gets a whole call refused. The caller then halves the batch until it stands alone. */
export async function pushListings(
  api: SquarespaceApi,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const { inventory } = await api.get(`${INVENTORY}/${updates.map(variantOf).join()}`, levels);
  const { results, cleared, moving } = checkFirst(updates, (update) => {
    const live = inventory.find(({ variantId }) => variantId === variantOf(update));
    if (!live) return { error: 'It is no longer on the Squarespace site.' };
    return live.isUnlimited ? { error: UNLIMITED } : live;
  });

  if (moving.length > 0) {
    const setFiniteOperations = moving.map((each) => ({
      variantId: variantOf(each),
      quantity: each.quantity,
    }));
    // A key that was used before is answered with success and changes nothing, so each call has a new one.
    await api.post(
      `${INVENTORY}/adjustments`,
      { setFiniteOperations },
      { 'idempotency-key': randomUUID() },
    );
  }
  for (const update of cleared) results.push(...(await pushPrice(api, update)));
  return results;
}

async function pushPrice(
  api: SquarespaceApi,
  { locator, reference, price }: ListingUpdate,
): Promise<ListingResult[]> {
  if (price === undefined) return [];
  const { productId, variantId } = idsOf(locator);
  const basePrice = { currency: reference.currency, value: formatMoney(price) };
  try {
    await api.post(`/v2/commerce/products/${productId}/variants/${variantId}`, {
      pricing: { basePrice },
    });
    return [];
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    return [{ locator, error: error.message }];
  }
}
