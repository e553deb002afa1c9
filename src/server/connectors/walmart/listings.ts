import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { money, units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { identifier, optional, prose } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { unlessNothingFound, type WalmartApi } from './api.ts';
import { readStock, type Stock } from './stock.ts';

const grouping = z.object({ name: z.string(), value: z.string() });

const item = z.object({
  sku: identifier,
  productName: prose(500),
  upc: prose(100),
  gtin: prose(100),
  price: optional(z.object({ amount: optional(money(2)) })),
  lifecycleStatus: prose(50),
  variantGroupId: prose(200),
  variantGroupInfo: optional(
    // Walmart's schema has one here, and its examples a list.
    z.object({ groupingAttributes: optional(z.union([z.array(grouping), grouping])) }),
  ),
});

const page = z.object({
  ItemResponse: z.array(z.unknown()).default([]),
  totalItems: optional(units),
  nextCursor: optional(z.string()),
});

export type OwnSku = (walmartSku: string) => string;

/** Items carry no quantity, so all the stock is read before their first page. */
export function listingPages(
  api: WalmartApi,
  ownSku: OwnSku,
): (cursor: string | undefined) => Promise<ChannelPage<ChannelListing>> {
  let stock: Map<string, Stock> | undefined;
  return async (cursor) => {
    if (cursor === undefined || !stock) stock = await readStock(api);
    // Walmart's own cursor may be the same on every page, so ours also counts what has been read.
    const [, read = '0', nextCursor = '*'] = /^(\d+)\|(.*)$/s.exec(cursor ?? '') ?? [];
    const path = withQuery('/v3/items', { nextCursor, limit: 50 });
    const found = await api.call('items', { path }, page).catch(unlessNothingFound);
    const records = found?.ItemResponse ?? [];
    const count = Number(read) + records.length;
    const hasMore = records.length > 0 && count < (found?.totalItems ?? Infinity);
    return {
      ...readItems(records, stock, ownSku),
      next: hasMore ? `${count}|${found?.nextCursor ?? nextCursor}` : undefined,
    };
  };
}

export function readItems(
  records: unknown[],
  stock: ReadonlyMap<string, Stock>,
  ownSku: OwnSku,
): Omit<ChannelPage<ChannelListing>, 'next'> {
  return readEach(records, item, (each) => toListing(each, stock.get(each.sku), ownSku), 'sku');
}

function toListing(
  each: z.output<typeof item>,
  stock: Stock | undefined,
  ownSku: OwnSku,
): ChannelListing {
  const { sku, productName: title = sku, variantGroupId, variantGroupInfo } = each;
  const options = [variantGroupInfo?.groupingAttributes ?? []]
    .flat()
    .map(({ name, value }) => [storableText(name, 100), storableText(value, 200)] as const);
  return {
    locator: sku,
    sku: ownSku(sku),
    title,
    price: each.price?.amount ?? null,
    barcode: each.upc ?? each.gtin,
    variation:
      variantGroupId === undefined
        ? undefined
        : { parentId: variantGroupId, parentTitle: title, options: Object.fromEntries(options) },
    quantity: null,
    fulfillment: 'seller',
    ...stock,
    ...(each.lifecycleStatus === 'RETIRED' && { unmanaged: 'It is retired on Walmart.' }),
  };
}
