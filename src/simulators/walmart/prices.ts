import { z } from 'zod';
import { MINUTE_MS, type Clock } from '../../domain/time.ts';
import type { ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';

const PROCESSING_MS = MINUTE_MS;
const LOWEST_PRICE = 1;

const single = z.object({
  sku: z.string(),
  pricing: z.tuple([
    z.object({
      currentPriceType: z.literal('BASE'),
      currentPrice: z.object({ currency: z.literal('USD'), amount: z.number() }),
    }),
  ]),
});

const feedBody = z.strictObject({
  MPItemFeedHeader: z.strictObject({
    businessUnit: z.literal('WALMART_US'),
    locale: z.literal('en'),
    version: z.literal('2.0.20240126-12_25_52-api'),
  }),
  MPItem: z.array(
    z.strictObject({ 'Promo&Discount': z.strictObject({ sku: z.string(), price: z.number() }) }),
  ),
});

interface Feed {
  items: { sku: string; price: number }[];
  readyAtMs: number;
  /** Why each item was refused, or undefined. Present once the feed is processed. */
  outcomes?: (string | undefined)[];
}

/** Prices, one by one and in feeds that are processed a minute later. */
export class WalmartPrices {
  readonly feeds: Feed[] = [];
  readonly #find: (sku: string) => ShopListing | undefined;
  readonly #clock: Clock;

  constructor(find: (sku: string) => ShopListing | undefined, clock: Clock) {
    this.#find = find;
    this.#clock = clock;
  }

  put(body: unknown): object {
    const { sku, pricing } = single.parse(body);
    const problem = this.#set(sku, pricing[0].currentPrice.amount);
    if (problem !== undefined) throw refusal(400, problem);
    return {
      ItemPriceResponse: { mart: 'WALMART_US', sku, message: 'The price has been updated.' },
    };
  }

  submit(body: unknown): object {
    const items = feedBody.parse(body).MPItem.map((item) => item['Promo&Discount']);
    if (items.length > 10_000) throw refusal(413, 'The feed is too large.');
    const readyAtMs = this.#clock().getTime() + PROCESSING_MS;
    return { feedId: `${this.feeds.push({ items, readyAtMs }) - 1}@AVMBAgA` };
  }

  catchUp(): void {
    for (const feed of this.feeds)
      if (feed.readyAtMs <= this.#clock().getTime())
        feed.outcomes ??= feed.items.map(({ sku, price }) => this.#set(sku, price));
  }

  statusOf(feedId: string, offset: number, limit: number): object {
    const feed = this.feeds[Number.parseInt(feedId)];
    if (!feed) throw refusal(404, 'No such feed.');
    const { items, outcomes } = feed;
    if (!outcomes) return { feedId, feedStatus: 'INPROGRESS', itemsReceived: items.length };
    const itemIngestionStatus = items.map(({ sku }, index) => {
      const description = outcomes[index];
      if (description === undefined) return { sku, index, ingestionStatus: 'SUCCESS' };
      const ingestionError = [{ type: 'DATA_ERROR', code: 'ERR_EXT_DATA', description }];
      return { sku, index, ingestionStatus: 'DATA_ERROR', ingestionErrors: { ingestionError } };
    });
    return {
      feedId,
      feedStatus: 'PROCESSED',
      itemsReceived: items.length,
      itemsFailed: outcomes.filter(Boolean).length,
      itemDetails: { itemIngestionStatus: itemIngestionStatus.slice(offset, offset + limit) },
    };
  }

  /** Gives the reason if it is refused. */
  #set(sku: string, price: number): string | undefined {
    const listing = this.#find(sku);
    if (!listing) return 'The SKU was not found.';
    if (price < LOWEST_PRICE) return 'The price is below the lowest that is allowed.';
    listing.price = price.toFixed(2);
    return undefined;
  }
}
