import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { id, money, units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { optional, prose, entityProse } from '../fields.ts';
import { readEach } from '../read-each.ts';
import type { WooCommerceApi } from './api.ts';

/** Each variable product costs a call of its own, so this keeps a page short. */
const PRODUCTS_PER_PAGE = 50;

export const stock = z.object({
  id,
  /** Only a product has one. */
  type: z.string().optional(),
  manage_stock: z.union([z.boolean(), z.literal('parent')]),
  /** Plug-ins allow fractions, and one of those must not make a whole batch unreadable. */
  stock_quantity: optional(z.number().transform(Math.floor).pipe(units)),
});
export type Stock = z.output<typeof stock>;

const sellable = stock.extend({
  sku: prose(200),
  global_unique_id: prose(100),
  regular_price: optional(money(2)),
});
const product = sellable.extend({ name: entityProse(300), type: z.string() });
const variation = sellable.extend({
  attributes: z.array(z.object({ name: entityProse(100), option: entityProse(200) })),
});
type Product = z.output<typeof product>;

/** A variation is addressed through its product, so its locator has both ids. */
export function locatorOf(productId: number, variationId = 0): string {
  return variationId === 0 ? String(productId) : `${productId}:${variationId}`;
}

/** Where the listing is kept, and its id there. */
export function placeOf(locator: string): { path: string; id: number } {
  const [productId = '', variationId] = locator.split(':');
  return variationId === undefined
    ? { path: '/products', id: Number(productId) }
    : { path: `/products/${productId}/variations`, id: Number(variationId) };
}

/** Turning stock management on could split a variation from its product's pool, so that is left to the seller. */
export function whyUnmanaged({ manage_stock }: Stock): string | undefined {
  if (manage_stock === true) return undefined;
  return manage_stock === 'parent'
    ? "In WooCommerce it shares its product's stock with other variations. Give it its own there, then import again."
    : 'WooCommerce does not track its quantity. Turn that on there, then import again.';
}

export async function listListings(
  api: WooCommerceApi,
  cursor = '1',
): Promise<ChannelPage<ChannelListing>> {
  const page = Number(cursor);
  const query = { page, per_page: PRODUCTS_PER_PAGE, orderby: 'id', order: 'asc' };
  const listed = await api.page('/products', query, z.unknown());
  const { items: products, unreadable } = readEach(listed.items, product, (read) => read);

  const items: ChannelListing[] = [];
  for (const each of products) {
    // These only point at other products, or at another site.
    if (each.type === 'grouped' || each.type === 'external') continue;
    if (!isVariable(each)) {
      items.push({ ...figuresOf(each), locator: locatorOf(each.id), title: titleOf(each) });
      continue;
    }
    const records = await api.all(`/products/${each.id}/variations`, {}, z.unknown());
    const read = readEach(records, variation, (one) => toVariation(each, one));
    items.push(...read.items);
    unreadable.push(...read.unreadable);
  }
  return { items, unreadable, next: listed.hasMore ? String(page + 1) : undefined };
}

/** Plug-ins add types such as `variable-subscription`. */
export function isVariable({ type = '' }: Stock): boolean {
  return type.startsWith('variable');
}

function titleOf({ id, name }: Product): string {
  return name ?? `Product ${id}`;
}

function figuresOf(each: z.output<typeof sellable>): Omit<ChannelListing, 'locator' | 'title'> {
  const unmanaged = whyUnmanaged(each);
  return {
    sku: each.sku ?? null,
    price: each.regular_price ?? null,
    quantity: unmanaged === undefined ? (each.stock_quantity ?? 0) : null,
    fulfillment: 'seller',
    barcode: each.global_unique_id,
    unmanaged,
  };
}

function toVariation(parent: Product, each: z.output<typeof variation>): ChannelListing {
  const parentTitle = titleOf(parent);
  const options = Object.fromEntries(
    each.attributes.map(({ name = '', option = '' }) => [name, option]),
  );
  // One without a SKU shows its product's, which would link all of them to the same stock.
  const sku = each.sku === parent.sku ? undefined : each.sku;
  return {
    ...figuresOf({ ...each, sku }),
    locator: locatorOf(parent.id, each.id),
    title: storableText([parentTitle, ...Object.values(options)].join(', '), 500),
    variation: { parentId: String(parent.id), parentTitle, options },
  };
}
