import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { groupBy } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import { SECOND_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { outcome, type ShopifyApi, type UserError } from './api.ts';
import { LEVEL, level } from './listings.ts';

const SET_QUANTITIES = `mutation SetQuantities($input: InventorySetQuantitiesInput!, $key: String!) {
  result: inventorySetQuantities(input: $input) @idempotent(key: $key) { userErrors { field code message } }
}`;

const ACTIVATE = `mutation Activate($item: ID!, $location: ID!, $quantity: Int!, $key: String!) {
  result: inventoryActivate(inventoryItemId: $item, locationId: $location, available: $quantity) @idempotent(key: $key) {
    userErrors { field message }
  }
}`;

const SET_PRICES = `mutation SetPrices($product: ID!, $variants: [ProductVariantsBulkInput!]!) {
  result: productVariantsBulkUpdate(productId: $product, variants: $variants, allowPartialUpdates: true) {
    userErrors { field message }
  }
}`;

const LEVELS = `query Levels($ids: [ID!]!, $location: ID!) {
  nodes(ids: $ids) { ... on InventoryItem { ${LEVEL} } }
}`;

/** An error about one entry has that entry's place in its path. */
function placeOf({ field }: UserError): number | undefined {
  const place = field?.find((part) => /^\d+$/.test(part));
  return place === undefined ? undefined : Number(place);
}

export async function pushListings(
  api: ShopifyApi,
  location: string,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const unwritten = await pushQuantities(api, location, updates);
  const skipped = new Set(unwritten.map(({ locator }) => locator));
  return [
    ...unwritten,
    ...(await pushPrices(
      api,
      updates.filter(({ locator }) => !skipped.has(locator)),
    )),
  ];
}

/** One faulty entry fails the whole call, so those are dealt with apart and the rest is sent again. */
async function pushQuantities(
  api: ShopifyApi,
  location: string,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  if (updates.length === 0) return [];
  const errors = await setQuantities(api, location, updates);
  const general = errors.find((error) => updates[placeOf(error) ?? -1] === undefined);
  if (general)
    throw new ChannelError(
      'unavailable',
      `Shopify did not take the quantities: ${general.message}`,
    );
  if (errors.length === 0) return [];

  const errorAt = new Map(errors.map((error) => [placeOf(error), error]));
  const results: ListingResult[] = [];
  const stale: ListingUpdate[] = [];
  for (const [place, update] of updates.entries()) {
    const error = errorAt.get(place);
    if (error?.code === 'CHANGE_FROM_QUANTITY_STALE') stale.push(update);
    else if (error?.code === 'ITEM_NOT_STOCKED_AT_LOCATION')
      results.push(...(await activate(api, location, update)));
    else if (error) results.push({ locator: update.locator, error: error.message });
  }
  const rest = updates.filter((_update, place) => !errorAt.has(place));
  return [
    ...results,
    ...(await readBack(api, location, stale)),
    ...(await pushQuantities(api, location, rest)),
  ];
}

async function setQuantities(
  api: ShopifyApi,
  locationId: string,
  updates: ListingUpdate[],
): Promise<UserError[]> {
  const quantities = updates.map(({ reference, quantity, lastQuantity }) => ({
    inventoryItemId: reference.item,
    locationId,
    quantity,
    changeFromQuantity: lastQuantity,
  }));
  const variables = {
    key: randomUUID(),
    input: { name: 'available', reason: 'correction', quantities },
  };
  const errors = await api.run(SET_QUANTITIES, variables, outcome);
  if (!errors.some(({ code }) => code === 'IDEMPOTENCY_CONCURRENT_REQUEST')) return errors;
  await api.tools.wait(SECOND_MS);
  return api.run(SET_QUANTITIES, variables, outcome);
}

async function activate(
  api: ShopifyApi,
  location: string,
  { locator, reference, quantity }: ListingUpdate,
): Promise<ListingResult[]> {
  const [error] = await api.run(
    ACTIVATE,
    { item: reference.item, location, quantity, key: randomUUID() },
    outcome,
  );
  return error ? [{ locator, error: error.message }] : [];
}

/** One that already holds what we meant to write needs nothing more: its own sale or a lost answer did that. */
async function readBack(
  api: ShopifyApi,
  location: string,
  stale: ListingUpdate[],
): Promise<ListingResult[]> {
  if (stale.length === 0) return [];
  const ids = stale.map(({ reference }) => reference.item);
  const { nodes } = await api.run(
    LEVELS,
    { ids, location },
    z.object({ nodes: z.array(z.object({ inventoryLevel: level }).nullable()) }),
  );
  return stale.flatMap(({ locator, quantity }, place) => {
    const foundQuantity = nodes[place]?.inventoryLevel ?? 0;
    return foundQuantity === quantity ? [] : { locator, foundQuantity };
  });
}

/** A call takes the variants of one product. */
async function pushPrices(api: ShopifyApi, updates: ListingUpdate[]): Promise<ListingResult[]> {
  const priced = updates.flatMap(({ locator, reference, price }) =>
    price === undefined
      ? []
      : { product: reference.product, variant: { id: locator, price: formatMoney(price) } },
  );
  const results: ListingResult[] = [];
  for (const [product, own] of groupBy(priced, (each) => each.product)) {
    const variants = own.map(({ variant }) => variant);
    for (const error of await api.run(SET_PRICES, { product, variants }, outcome)) {
      const refused = variants.filter((_variant, place) => (placeOf(error) ?? place) === place);
      results.push(...refused.map(({ id }) => ({ locator: id, error: error.message })));
    }
  }
  return results;
}
