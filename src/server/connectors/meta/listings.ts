import { z } from 'zod';
import { parseMoney, type Mills } from '../../../domain/money.ts';
import { units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import type { MetaApi } from './api.ts';

const item = z.object({
  id: identifier,
  retailer_id: identifier,
  retailer_product_group_id: prose(200),
  name: prose(500),
  price: prose(60),
  currency: currencyCode,
  availability: prose(50),
  quantity_to_sell_on_facebook: optional(units),
  gtin: prose(100),
  color: prose(200),
  size: prose(200),
  material: prose(200),
  pattern: prose(200),
});

const page = z.object({
  data: z.array(z.unknown()),
  paging: optional(
    z.object({
      cursors: optional(z.object({ after: optional(z.string()) })),
      next: optional(z.string()),
    }),
  ),
});

export async function listListings(
  api: MetaApi,
  after: string | undefined,
): Promise<ChannelPage<ChannelListing>> {
  const fields = Object.keys(item.shape).join(',');
  const { data, paging } = await api.get('/products', { fields, limit: 100, after }, page);
  // The last page has a cursor too.
  return {
    ...readEach(data, item, toListing, 'retailer_id'),
    next: paging?.next && paging.cursors?.after,
  };
}

/** A price is given as a buyer would see it: "$1,234.50", "1.234,50 €" or "¥1,200". */
export function priceIn(shown: string, currency: string): Mills | null {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  // With three decimals, "1.250" could be either.
  if ((format.resolvedOptions().maximumFractionDigits ?? 0) > 2) return null;
  const [figure] = /\d([\d.,'’\s]*\d)?/.exec(shown) ?? [];
  if (figure === undefined) return null;
  const [, whole = figure, fraction = '0'] = /^(.*)[.,](\d{1,2})$/.exec(figure) ?? [];
  return parseMoney(`${whole.replace(/\D/g, '')}.${fraction}`, 2);
}

function toListing(each: z.output<typeof item>): ChannelListing {
  const { retailer_id, retailer_product_group_id: group, name = retailer_id, currency } = each;
  const options = Object.entries({
    Colour: each.color,
    Size: each.size,
    Material: each.material,
    Pattern: each.pattern,
  }).filter((option): option is [string, string] => option[1] !== undefined);
  // An item that stands alone is often given a group of its own.
  const isVariant = group !== undefined && group !== retailer_id && options.length > 0;

  return {
    locator: retailer_id,
    reference: { id: each.id, currency },
    sku: retailer_id,
    title: name,
    price: priceIn(each.price ?? '', currency),
    quantity:
      each.availability === 'out of stock' ? 0 : (each.quantity_to_sell_on_facebook ?? null),
    fulfillment: 'seller',
    barcode: each.gtin,
    variation: isVariant
      ? { parentId: group, parentTitle: name, options: Object.fromEntries(options) }
      : undefined,
  };
}
