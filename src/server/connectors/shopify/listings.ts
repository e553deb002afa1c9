import { z } from 'zod';
import { money, units } from '../../../domain/wire/scalars.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { identifier, prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import { connection, type ShopifyApi } from './api.ts';

/** A variant's own `inventoryQuantity` adds up every location, so it is not used. */
export const LEVEL =
  'inventoryLevel(locationId: $location) { quantities(names: ["available"]) { quantity } }';

export const level = z
  .object({ quantities: z.array(z.object({ quantity: units })) })
  .nullable()
  .transform((stocked) => stocked?.quantities[0]?.quantity ?? null);

const VARIANTS = `query Variants($after: String, $location: ID!) {
  productVariants(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes {
      id sku price barcode displayName requiresComponents
      selectedOptions { name value }
      product { id title status hasOnlyDefaultVariant }
      inventoryItem { id tracked ${LEVEL} }
    }
  }
}`;

const variant = z.object({
  id: identifier,
  sku: prose(200),
  price: money(2),
  barcode: prose(100),
  displayName: prose(500),
  requiresComponents: z.boolean(),
  selectedOptions: z.array(z.object({ name: prose(100), value: prose(200) })),
  product: z.object({
    id: identifier,
    title: prose(500),
    status: z.string(),
    hasOnlyDefaultVariant: z.boolean(),
  }),
  inventoryItem: z.object({ id: identifier, tracked: z.boolean(), inventoryLevel: level }),
});
type Variant = z.output<typeof variant>;

export async function listListings(
  api: ShopifyApi,
  location: string,
  after: string | undefined,
): Promise<ChannelPage<ChannelListing>> {
  const { productVariants } = await api.run(
    VARIANTS,
    { after, location },
    z.object({ productVariants: connection }),
  );
  const { items, unreadable } = readEach(productVariants.nodes, variant, (read) => read);
  const current = items.filter(({ product }) => product.status !== 'ARCHIVED');
  return { items: current.map(toListing), unreadable, next: productVariants.pageInfo };
}

function whyUnmanaged({ requiresComponents, inventoryItem }: Variant): string | undefined {
  if (requiresComponents) return 'It is a Shopify bundle, which takes its quantity from its parts.';
  return inventoryItem.tracked
    ? undefined
    : 'Shopify does not track its quantity. Turn that on there, then import again.';
}

function toListing(each: Variant): ChannelListing {
  const { id, product, inventoryItem } = each;
  const parentTitle = product.title ?? id;
  const options = Object.fromEntries(
    each.selectedOptions.map(({ name = '', value = '' }) => [name, value]),
  );
  return {
    locator: id,
    reference: { product: product.id, item: inventoryItem.id },
    sku: each.sku ?? null,
    title: product.hasOnlyDefaultVariant ? parentTitle : (each.displayName ?? parentTitle),
    price: each.price,
    quantity: inventoryItem.tracked ? inventoryItem.inventoryLevel : null,
    fulfillment: 'seller',
    barcode: each.barcode,
    variation: product.hasOnlyDefaultVariant
      ? undefined
      : { parentId: product.id, parentTitle, options },
    unmanaged: whyUnmanaged(each),
  };
}
