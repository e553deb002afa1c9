import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import { money, units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { identifier, optional, prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import type { EbayApi } from './api.ts';
import { trading } from './trading.ts';

/** GetMyeBaySelling shows no more listings than this. */
const MY_EBAY_LIMIT = 25_000;

const whole = z.coerce.number().pipe(units);
const amount = z.object({ '#text': money(2), '@_currencyID': z.string() });

const variation = z.object({
  SKU: prose(200),
  StartPrice: amount,
  Quantity: whole,
  SellingStatus: optional(z.object({ QuantitySold: whole.default(0) })),
  VariationSpecifics: z.object({
    NameValueList: z.array(z.object({ Name: z.string(), Value: z.array(z.string()) })),
  }),
});

const item = z.object({
  ItemID: identifier,
  SKU: prose(200),
  Title: prose(300),
  ListingType: z.string(),
  Quantity: whole.optional(),
  QuantityAvailable: whole.optional(),
  SellingStatus: z.object({ CurrentPrice: amount, QuantitySold: whole.default(0) }),
  Variations: optional(z.object({ Variation: z.array(variation).default([]) })),
});

const page = z.object({
  ItemArray: optional(z.object({ Item: z.array(z.unknown()).default([]) })),
  PaginationResult: z.object({ TotalNumberOfPages: whole, TotalNumberOfEntries: whole }),
});

/** A variation is known by its SKU. One without can still be told apart in an order, by what it is. */
export function locatorOf(
  itemId: string,
  chosen?: { sku: string | undefined; values: string[] },
): string {
  if (!chosen) return itemId;
  return `${itemId}|${chosen.sku ?? storableText(chosen.values.toSorted().join('|'), 300)}`;
}

export function itemIdOf({ locator }: { locator: string }): string {
  return locator.split('|')[0] ?? locator;
}

/** The cursor is a page number, and after `@` the time that GetSellerList's window began at. */
export async function listListings(
  api: EbayApi,
  cursor = '1',
): Promise<ChannelPage<ChannelListing>> {
  const [number = '1', from] = cursor.split('@');
  const Pagination = { EntriesPerPage: 200, PageNumber: number };
  const found =
    from === undefined
      ? (
          await trading(
            api,
            'GetMyeBaySelling',
            { ActiveList: { Include: true, Pagination } },
            z.object({ ActiveList: optional(page) }),
          )
        ).ActiveList
      : await trading(
          api,
          'GetSellerList',
          // Every running listing ends or renews within 30 days.
          {
            DetailLevel: 'ReturnAll',
            EndTimeFrom: from,
            EndTimeTo: addMs(from, 119 * DAY_MS),
            IncludeVariations: true,
            Pagination,
          },
          page,
        );
  const { TotalNumberOfPages: pages = 0, TotalNumberOfEntries: entries = 0 } =
    found?.PaginationResult ?? {};
  if (from === undefined && entries >= MY_EBAY_LIMIT)
    return { items: [], unreadable: [], next: `1@${api.tools.clock().toISOString()}` };

  const { items, unreadable } = readEach(found?.ItemArray?.Item ?? [], item, toListings, 'ItemID');
  const next = [Number(number) + 1, from].filter(Boolean).join('@');
  return { items: items.flat(), unreadable, next: Number(number) < pages ? next : undefined };
}

/** `Quantity` counts the units already sold too. */
function toListings(each: z.output<typeof item>): ChannelListing[] {
  const { ItemID, Title: title = ItemID, SellingStatus } = each;
  const isFixedPrice = ['FixedPriceItem', 'StoresFixedPrice'].includes(each.ListingType);
  const common = {
    fulfillment: 'seller',
    reference: {
      currency: SellingStatus.CurrentPrice['@_currencyID'],
      ...(!isFixedPrice && { format: 'auction' }),
    },
  } as const;
  const variations = each.Variations?.Variation ?? [];

  if (variations.length === 0) {
    const quantity = each.QuantityAvailable ?? (each.Quantity ?? 0) - SellingStatus.QuantitySold;
    const unmanaged = isFixedPrice ? undefined : 'eBay takes no quantity or price for an auction.';
    return [
      {
        ...common,
        locator: ItemID,
        sku: each.SKU ?? null,
        title,
        price: SellingStatus.CurrentPrice['#text'],
        quantity,
        unmanaged,
      },
    ];
  }
  return variations.map(
    ({ SKU, StartPrice, Quantity, SellingStatus: sales, VariationSpecifics }) => {
      const options = Object.fromEntries(
        VariationSpecifics.NameValueList.map(({ Name, Value }) => [
          storableText(Name, 100),
          storableText(Value.join(), 200),
        ]),
      );
      return {
        ...common,
        locator: locatorOf(ItemID, { sku: SKU, values: Object.values(options) }),
        sku: SKU ?? null,
        title: storableText(`${title} - ${Object.values(options).join(' / ')}`, 500),
        price: StartPrice['#text'],
        quantity: Quantity - (sales?.QuantitySold ?? 0),
        variation: { parentId: ItemID, parentTitle: title, options },
        unmanaged:
          SKU === undefined
            ? 'eBay can change a variation only by its SKU. Give it one there, then import again.'
            : undefined,
      };
    },
  );
}
