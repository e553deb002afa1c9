import { z } from 'zod';
import { batchesOf } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { withQuery } from '../http.ts';
import { restErrors, type EbayApi } from './api.ts';
import { itemIdOf } from './listings.ts';
import { INVENTORY_MODEL, trading, tryTrading } from './trading.ts';

const PER_CALL = 4;

const WOULD_END =
  "It is sold out, but a quantity of 0 would end it. Turn on eBay's out-of-stock option, or let this channel end listings.";

const revised = z.object({
  InventoryStatus: z
    .array(z.object({ ItemID: z.string(), SKU: z.string().optional() }))
    .default([]),
});
const variationSkuOf = ({ locator, sku }: ListingUpdate): string | undefined =>
  locator.includes('|') ? (sku ?? undefined) : undefined;

export async function pushListings(
  api: EbayApi,
  updates: ListingUpdate[],
  mayEnd: boolean,
): Promise<ListingResult[]> {
  const isZeroSafe =
    mayEnd || updates.every(({ quantity }) => quantity > 0) || (await keepsSoldOutListings(api));
  const sendable = updates.filter(({ quantity }) => quantity > 0 || isZeroSafe);
  const results: ListingResult[] = updates
    .filter((update) => !sendable.includes(update))
    .map(({ locator }) => ({ locator, error: WOULD_END }));

  for (const batch of batchesOf(
    sendable.filter(({ reference }) => !reference.offer),
    PER_CALL,
  ))
    results.push(...(await revise(api, batch)));
  for (const update of sendable.filter(({ reference }) => reference.offer))
    results.push(await updateOffer(api, update));
  return results;
}

/** Asked afresh each time, because the seller can turn it off. */
async function keepsSoldOutListings(api: EbayApi): Promise<boolean> {
  const preferences = z.object({ OutOfStockControlPreference: z.string().optional() });
  const answer = await trading(
    api,
    'GetUserPreferences',
    { ShowOutOfStockControlPreference: true },
    preferences,
  );
  return answer.OutOfStockControlPreference === 'true';
}

/** The answer names the listings that changed, but not reliably those that an error is about. So the others go again alone. */
async function revise(api: EbayApi, updates: ListingUpdate[]): Promise<ListingResult[]> {
  const InventoryStatus = updates.map((update) => ({
    ItemID: itemIdOf(update),
    SKU: variationSkuOf(update),
    Quantity: update.quantity,
    StartPrice: update.price === undefined ? undefined : formatMoney(update.price),
  }));
  const { body, error } = await tryTrading(api, 'ReviseInventoryStatus', { InventoryStatus });
  const [only, another] = updates;
  if (!error || !only) return [];

  if (another) {
    const done = revised.safeParse(body).data?.InventoryStatus ?? [];
    const isDone = (update: ListingUpdate): boolean =>
      done.some(
        ({ ItemID, SKU }) => ItemID === itemIdOf(update) && (variationSkuOf(update) ?? SKU) === SKU,
      );
    const results: ListingResult[] = [];
    for (const update of updates.filter((each) => !isDone(each)))
      results.push(...(await revise(api, [update])));
    return results;
  }

  if (error.ErrorCode === INVENTORY_MODEL) return [await switchToOffer(api, only)];
  // A price that is refused, as one under the Best Offer limit is, must not keep the quantity back.
  if (only.price !== undefined) await revise(api, [{ ...only, price: undefined }]);
  return [{ locator: only.locator, error: error.LongMessage }];
}

async function switchToOffer(api: EbayApi, update: ListingUpdate): Promise<ListingResult> {
  const { locator, sku } = update;
  const listed = z.object({
    offers: z
      .array(
        z.object({ offerId: z.string(), listing: z.object({ listingId: z.string() }).optional() }),
      )
      .default([]),
  });
  const { offers } = await api
    .rest(withQuery('/sell/inventory/v1/offer', { sku: sku ?? '' }), listed)
    .catch((error: unknown) => {
      if (!isFault(error, 'refused')) throw error;
      return { offers: [] };
    });
  const offer = offers.find(({ listing }) => listing?.listingId === itemIdOf(update))?.offerId;
  if (offer === undefined)
    return {
      locator,
      error: 'Another tool manages this listing, and eBay has no offer with its SKU.',
    };
  const reference = { ...update.reference, offer };
  return { ...(await updateOffer(api, { ...update, reference })), reference };
}

/** As in `revise`, a price that is refused must not keep the quantity back. */
async function updateOffer(api: EbayApi, update: ListingUpdate): Promise<ListingResult> {
  const result = await sendOffer(api, update);
  if (result.error !== undefined && update.price !== undefined)
    await sendOffer(api, { ...update, price: undefined });
  return result;
}

async function sendOffer(
  api: EbayApi,
  { locator, sku, reference, quantity, price }: ListingUpdate,
): Promise<ListingResult> {
  const offer = {
    offerId: reference.offer,
    availableQuantity: quantity,
    price:
      price === undefined ? undefined : { value: formatMoney(price), currency: reference.currency },
  };
  const payload = {
    requests: [{ sku, shipToLocationAvailability: { quantity }, offers: [offer] }],
  };
  const answer = z.object({
    responses: z.array(z.object({ statusCode: z.int(), errors: restErrors.default([]) })),
  });
  try {
    // A 207 is a success to HTTP, so each entry is looked at.
    const failed = (
      await api.rest('/sell/inventory/v1/bulk_update_price_quantity', answer, payload)
    ).responses.find(({ statusCode }) => statusCode >= 300);
    if (failed && failed.statusCode >= 500)
      throw new ChannelError('unavailable', 'eBay had an error with a listing.', {
        status: failed.statusCode,
      });
    return {
      locator,
      error: failed && storableText(failed.errors[0]?.message ?? 'eBay refused the change.', 300),
    };
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    return { locator, error: error.message };
  }
}
