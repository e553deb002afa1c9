import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { money, units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { optional, prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import { amount, listOf, type SquarespaceApi } from './api.ts';

export const UNLIMITED =
  'Its stock is unlimited in Squarespace. Give it a quantity there, then import again.';

/** Ids go into addresses, and into locators with a colon between them. */
export const plainId = z.string().regex(/^[\w-]{1,60}$/);

const variant = z.object({
  id: plainId,
  sku: prose(200),
  attributes: optional(z.record(z.string(), prose(200))),
  pricing: z.object({ basePrice: amount.extend({ value: money(2) }) }),
  /** A gift card has none. */
  stock: optional(z.object({ quantity: units, unlimited: z.boolean() })),
});
type Variant = z.output<typeof variant>;

const product = z.object({
  id: plainId,
  type: z.string(),
  name: prose(300),
  variants: listOf(variant),
});
type Product = z.output<typeof product>;

export function locatorOf(productId: string, variantId: string): string {
  return `${productId}:${variantId}`;
}

export function idsOf(locator: string): { productId: string; variantId: string } {
  const [productId = '', variantId = ''] = locator.split(':');
  return { productId, variantId };
}

export async function listListings(
  api: SquarespaceApi,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelListing>> {
  const { records, next } = await api.page('/v2/commerce/products', 'products', {}, cursor);
  const { items, unreadable } = readEach(records, product, (parent) =>
    parent.variants.map((each) => toListing(parent, each)),
  );
  return { items: items.flat(), unreadable, next };
}

function whyUnmanaged({ type }: Product, { stock }: Variant): string | undefined {
  if (type !== 'PHYSICAL')
    return 'It is not a physical product, so its orders take none of your stock.';
  return stock?.unlimited === false ? undefined : UNLIMITED;
}

function toListing(parent: Product, each: Variant): ChannelListing {
  const parentTitle = parent.name ?? parent.id;
  const options = Object.fromEntries(
    Object.entries(each.attributes ?? {}).map(([name, value = '']) => [
      storableText(name, 100),
      value,
    ]),
  );
  const { currency, value: price } = each.pricing.basePrice;
  return {
    locator: locatorOf(parent.id, each.id),
    reference: { currency },
    sku: each.sku ?? null,
    title: storableText([parentTitle, ...Object.values(options)].join(', '), 500),
    price,
    quantity: each.stock?.unlimited === false ? each.stock.quantity : null,
    fulfillment: 'seller',
    variation:
      Object.keys(options).length > 0 ? { parentId: parent.id, parentTitle, options } : undefined,
    unmanaged: whyUnmanaged(parent, each),
  };
}
