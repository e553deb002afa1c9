import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { id, money } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { optional, prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import type { BigCommerceApi } from './api.ts';
import { locatorOf, readLevels, type Levels } from './inventory.ts';

/** Their ids go into the address of the call for their stock. */
const PRODUCTS_PER_PAGE = 100;

const variant = z.object({
  id,
  sku: prose(200),
  upc: prose(100),
  gtin: prose(100),
  /** Without one it has its product's. */
  price: optional(money(2)),
  option_values: z.array(z.object({ option_display_name: prose(100), label: prose(200) })),
});

const product = z.object({
  id,
  name: prose(300),
  type: z.string(),
  price: money(2),
  inventory_tracking: z.enum(['none', 'product', 'variant']),
  variants: z.array(variant),
});
type Product = z.output<typeof product>;

export async function listListings(
  api: BigCommerceApi,
  location: number,
  cursor = '1',
): Promise<ChannelPage<ChannelListing>> {
  const page = Number(cursor);
  const query = {
    include: 'variants',
    sort: 'id',
    direction: 'asc',
    limit: PRODUCTS_PER_PAGE,
    page,
  };
  const listed = await api.pageOfV3('/v3/catalog/products', query, z.unknown());
  const { items: products, unreadable } = readEach(listed.items, product, (read) => read);
  const managed = products.filter((each) => whyUnmanaged(each) === undefined);
  const levels = await readLevels(
    api,
    location,
    managed.map((each) => each.id),
  );
  return {
    items: products.flatMap((each) => listingsOf(each, levels)),
    unreadable,
    next: listed.hasMore ? String(page + 1) : undefined,
  };
}

function whyUnmanaged({ type, inventory_tracking, variants }: Product): string | undefined {
  if (type === 'digital') return 'It is a digital product, whose orders take none of your stock.';
  if (inventory_tracking === 'none')
    return 'BigCommerce does not track its quantity. Turn that on there, then import again.';
  return inventory_tracking === 'product' && variants.length > 1
    ? 'In BigCommerce it shares one quantity with other variants. Track it by variant there, then import again.'
    : undefined;
}

function listingsOf(parent: Product, levels: Levels): ChannelListing[] {
  const parentTitle = parent.name ?? `Product ${parent.id}`;
  const tracking = parent.inventory_tracking === 'variant' ? 'variant' : 'product';
  const unmanaged = whyUnmanaged(parent);

  return parent.variants.map((each) => {
    const ids = { productId: parent.id, variantId: each.id };
    const options = Object.fromEntries(
      each.option_values.map(({ option_display_name = '', label = '' }) => [
        option_display_name,
        label,
      ]),
    );
    const hasOptions = each.option_values.length > 0;
    return {
      locator: locatorOf(ids),
      reference: { tracking, pricedBy: hasOptions ? 'variant' : 'product' },
      sku: each.sku ?? null,
      title: storableText([parentTitle, ...Object.values(options)].join(', '), 500),
      price: hasOptions ? (each.price ?? parent.price) : parent.price,
      quantity: levels(ids, tracking) ?? null,
      fulfillment: 'seller',
      barcode: each.gtin ?? each.upc,
      variation: hasOptions ? { parentId: String(parent.id), parentTitle, options } : undefined,
      unmanaged,
    };
  });
}
