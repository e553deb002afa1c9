import { z } from 'zod';
import { groupBy } from '../../../domain/collections.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import type { EtsyApi } from './api.ts';
import {
  inventory,
  inventoryBody,
  sharers,
  variationsIn,
  type Inventory,
  type Variation,
} from './inventory.ts';
import { takenOffKey } from './listings.ts';
import { locatorOf, valueIdsOf } from './records.ts';

const withState = inventory.extend({ listing: z.object({ state: z.string() }) });

export interface PushOptions {
  disableZeroVariations: boolean;
}

export async function pushListings(
  api: EtsyApi,
  updates: ListingUpdate[],
  options: PushOptions,
): Promise<ListingResult[]> {
  const results: ListingResult[] = [];
  for (const [listingId, own] of groupBy(updates, ({ locator }) => Number.parseInt(locator)))
    results.push(...(await tryListing(api, listingId, own, options)));
  return results;
}

async function tryListing(
  api: EtsyApi,
  id: number,
  updates: ListingUpdate[],
  options: PushOptions,
): Promise<ListingResult[]> {
  try {
    return await pushListing(api, id, updates, options);
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    if (error.status === 409)
      throw new ChannelError('unavailable', 'Etsy was changing the listing at the same time.');
    const refusal = ({ locator }: ListingUpdate): ListingResult => ({
      locator,
      error: error.message,
    });
    const priced = updates.filter(({ price }) => price !== undefined);
    if (priced.length === 0) return updates.map(refusal);

    // One call has every variation's figures, and a price that is refused must keep no quantity back.
    const unpriced = updates.map((update) => ({ ...update, price: undefined }));
    const results = await tryListing(api, id, unpriced, options);
    const isUnanswered = ({ locator }: ListingUpdate): boolean =>
      !results.some((each) => each.locator === locator);
    return [...results, ...priced.filter(isUnanswered).map(refusal)];
  }
}

/** Reads all of a listing's variations, changes those asked for, and writes them all back. */
async function pushListing(
  api: EtsyApi,
  id: number,
  updates: ListingUpdate[],
  options: PushOptions,
): Promise<ListingResult[]> {
  const path = `/listings/${id}/inventory`;
  const { listing, ...stock } = await api.call('GET', `${path}?includes=Listing`, withState);
  const { memory } = api.tools;
  const isOff = listing.state === 'sold_out' || (await memory.get(takenOffKey(id))) !== undefined;

  // Etsy keeps the last quantities of a listing that is off sale. None of those is in stock.
  const variations = variationsIn(stock).map((each) => (isOff ? { ...each, quantity: 0 } : each));
  const results = applyUpdates(id, stock, variations, updates, options);
  const body = inventoryBody(stock, variations);
  const write = (): Promise<unknown> =>
    api.call('PUT', `${path}?max_variations_supported=3`, z.object({}), body);
  const setState = async (state: string): Promise<unknown> =>
    api.call(
      'PATCH',
      `${await api.shopPath()}/listings/${id}`,
      z.object({}),
      new URLSearchParams({ state }),
    );

  if (!variations.some(({ quantity, isEnabled }) => quantity > 0 && isEnabled)) {
    // Etsy refuses a listing with nothing to sell, so it is taken off sale instead.
    if (listing.state === 'active')
      await memory.set(takenOffKey(id), '1').then(() => setState('inactive'));
    return [
      ...results,
      ...updates
        .filter(({ price }) => price !== undefined)
        .map(({ locator }) => ({ locator, error: PRICE_WAITS })),
    ];
  }

  if (listing.state === 'sold_out') {
    // Renewing sets its quantity to 1, so the figures are written afterwards.
    await memory.set(takenOffKey(id), '1');
    await setState('active');
  }
  if (isOff || JSON.stringify(body) !== JSON.stringify(inventoryBody(stock, variationsIn(stock))))
    await write();
  // A listing that the seller deactivated stays as they left it.
  if (isOff && listing.state === 'inactive') await setState('active');
  if (isOff) await memory.forget(takenOffKey(id));
  return results;
}

const PRICE_WAITS =
  'Etsy takes no price while a listing is sold out. It is sent with the next stock.';

/** Changes `variations` in place, and returns the results of the updates that could not be made in full. */
function applyUpdates(
  listingId: number,
  stock: Inventory,
  variations: Variation[],
  updates: ListingUpdate[],
  { disableZeroVariations }: PushOptions,
): ListingResult[] {
  const results: ListingResult[] = [];
  const repriced = new Map<Variation, ListingUpdate>();

  for (const update of updates) {
    const { locator, reference, quantity, lastQuantity } = update;
    const variation =
      variations.find(({ properties }) => locatorOf(listingId, properties) === locator) ??
      variations.find(({ properties }) => valueIdsOf(properties) === reference.valueIds);

    if (!variation)
      results.push({ locator, error: 'This variation is no longer on the Etsy listing.' });
    else if (sharers(variations, variation, stock.quantity_on_property).length > 1)
      results.push({ locator, error: 'On Etsy it now shares one quantity with other variations.' });
    else if (![lastQuantity ?? variation.quantity, quantity].includes(variation.quantity))
      results.push({ locator, foundQuantity: variation.quantity });
    else {
      // One that is hidden although it has stock was hidden by the seller.
      if (disableZeroVariations && (quantity === 0 || variation.quantity === 0))
        variation.isEnabled = quantity > 0;
      variation.quantity = quantity;
      if (update.price !== undefined) repriced.set(variation, update);
    }
  }

  const wanted = new Map(variations.map((each) => [each, repriced.get(each)?.price ?? each.price]));
  for (const [variation, { locator, price = variation.price }] of repriced) {
    if (
      sharers(variations, variation, stock.price_on_property).every(
        (other) => wanted.get(other) === price,
      )
    )
      variation.price = price;
    else
      results.push({
        locator,
        error:
          'On Etsy it shares one price with other variations. Give them all this price, or let prices vary there.',
      });
  }
  return results;
}
