import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { HOUR_MS } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate, PriceResults, PriceUpdate } from '../connector.ts';
import { identifier, optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { errorsIn, type WalmartApi } from './api.ts';

const PER_HOUR = { prices: 100, feeds: 10 };
/** Up to this many go one by one, which is quicker and uses up no feed. */
const FEW = 5;
const FEED_HEADER = {
  businessUnit: 'WALMART_US',
  locale: 'en',
  version: '2.0.20240126-12_25_52-api',
};
const UNEXPLAINED = 'Walmart did not take the price.';

const reasons = optional(
  z.object({ ingestionError: optional(z.array(z.object({ description: optional(z.string()) }))) }),
).transform((said) => storableText(said?.ingestionError?.[0]?.description ?? UNEXPLAINED, 300));

const feed = z.object({
  feedStatus: z.string(),
  ingestionErrors: reasons,
  itemsReceived: z.int().default(0),
  itemsFailed: z.int().default(0),
  itemDetails: optional(
    z.object({
      itemIngestionStatus: z
        .array(z.object({ sku: z.string(), ingestionStatus: z.string(), ingestionErrors: reasons }))
        .default([]),
    }),
  ),
});

/** Each call earns the pause that keeps its kind within the hourly limit. */
export async function pushPrices(api: WalmartApi, updates: PriceUpdate[]): Promise<PriceResults> {
  if (updates.length > FEW) {
    const ticket = await sendFeed(api, updates);
    return {
      results: updates.map(({ locator }) => ({ locator, ticket })),
      pauseMs: Math.max(HOUR_MS / PER_HOUR.feeds, api.emptyForMs('feed')),
    };
  }
  const results: ListingResult[] = [];
  for (const update of updates) {
    if (api.emptyForMs('price') > 0) break;
    results.push({ locator: update.locator, error: await sendPrice(api, update) });
  }
  const earnedMs = (results.length * HOUR_MS) / PER_HOUR.prices;
  return { results, pauseMs: Math.max(earnedMs, api.emptyForMs('price')) };
}

/** Returns why it was refused, if it was. */
async function sendPrice(
  api: WalmartApi,
  { locator, price }: PriceUpdate,
): Promise<string | undefined> {
  const currentPrice = { currency: 'USD', amount: Number(formatMoney(price)) };
  const payload = { sku: locator, pricing: [{ currentPriceType: 'BASE', currentPrice }] };
  try {
    const answer = await api.call(
      'price',
      { method: 'PUT', path: '/v3/price', payload },
      z.object({}).loose(),
    );
    const [error] = errorsIn.safeParse(answer).data ?? [];
    return error && storableText(error.description ?? UNEXPLAINED, 300);
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    return error.message;
  }
}

async function sendFeed(api: WalmartApi, updates: PriceUpdate[]): Promise<string> {
  const MPItem = updates.map(({ locator, price }) => ({
    'Promo&Discount': { sku: locator, price: Number(formatMoney(price)) },
  }));
  const call = {
    method: 'POST',
    path: '/v3/feeds?feedType=PRICE_AND_PROMOTION',
    payload: { MPItemFeedHeader: FEED_HEADER, MPItem },
  };
  return (await api.call('feed', call, z.object({ feedId: identifier }))).feedId;
}

/** Undefined while the feed is being processed. */
export async function refusalsIn(
  api: WalmartApi,
  feedId: string,
): Promise<ListingResult[] | undefined> {
  const refusals: ListingResult[] = [];
  for (let offset = 0; ;) {
    const query = { includeDetails: 'true', limit: 50, offset };
    const path = withQuery(`/v3/feeds/${encodeURIComponent(feedId)}`, query);
    const state = await api.call('feedStatus', { path }, feed);
    if (state.feedStatus === 'ERROR') throw new ChannelError('refused', state.ingestionErrors);
    if (state.feedStatus !== 'PROCESSED') return undefined;

    const items = state.itemDetails?.itemIngestionStatus ?? [];
    for (const { sku, ingestionStatus, ingestionErrors } of items)
      if (ingestionStatus !== 'SUCCESS') refusals.push({ locator: sku, error: ingestionErrors });
    offset += items.length;
    const isComplete = refusals.length >= state.itemsFailed || offset >= state.itemsReceived;
    if (isComplete || items.length === 0) return refusals;
  }
}

/** Units that Walmart has reserved are not added: if it does not deduct them again, that would oversell. */
export async function pushQuantities(
  api: WalmartApi,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const results: ListingResult[] = [];
  for (const { locator: sku, quantity: amount } of updates) {
    const path = withQuery('/v3/inventory', { sku, shipNode: api.settings.shipNode });
    const payload = { sku, quantity: { unit: 'EACH', amount } };
    try {
      await api.call('inventory', { method: 'PUT', path, payload }, z.object({}));
    } catch (error) {
      if (!isFault(error, 'refused')) throw error;
      results.push({ locator: sku, error: error.message });
    }
  }
  return results;
}
