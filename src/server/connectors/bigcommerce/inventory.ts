import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import { id, units } from '../../../domain/wire/scalars.ts';
import type { BigCommerceApi } from './api.ts';

/** A product without options has a variant too. */
export interface Ids {
  productId: number;
  variantId: number;
}

/** Whose figure a listing's stock is. */
export type Tracking = 'product' | 'variant';

export function locatorOf({ productId, variantId }: Ids): string {
  return `${productId}:${variantId}`;
}

export function idsOf(locator: string): Ids {
  const [productId = 0, variantId = 0] = locator.split(':').map(Number);
  return { productId, variantId };
}

const item = z.object({
  identity: z.object({ product_id: id, variant_id: z.int().nullish() }),
  locations: z.array(z.object({ location_id: id, total_inventory_onhand: units })),
});

/** Undefined for a listing that is gone, or whose stock is not tracked. */
export type Levels = (ids: Ids, tracking: Tracking) => number | undefined;

/** Reads these products' stock at one location. The catalogue's own figures add up all locations. */
export async function readLevels(
  api: BigCommerceApi,
  location: number,
  productIds: readonly number[],
): Promise<Levels> {
  const query = { 'product_id:in': unique(productIds).join() };
  const items = productIds.length > 0 ? await api.allOfV3('/v3/inventory/items', query, item) : [];
  const onHand = new Map<string, number>();
  for (const { identity, locations } of items) {
    const here = locations.find(({ location_id }) => location_id === location);
    for (const key of [`product ${identity.product_id}`, `variant ${identity.variant_id ?? 0}`])
      onHand.set(key, here?.total_inventory_onhand ?? 0);
  }
  return ({ productId, variantId }, tracking) =>
    onHand.get(`${tracking} ${tracking === 'product' ? productId : variantId}`);
}

/** Returns as soon as the change is queued. */
export async function queueLevels(
  api: BigCommerceApi,
  location: number,
  levels: readonly (Ids & { tracking: Tracking; quantity: number })[],
): Promise<void> {
  const items = levels.map(({ productId, variantId, tracking, quantity }) => ({
    location_id: location,
    ...(tracking === 'product' ? { product_id: productId } : { variant_id: variantId }),
    quantity,
  }));
  const queued = z.object({ transaction_id: z.string() });
  await api.call('PUT', '/v3/inventory/adjustments/absolute', queued, {
    reason: 'Packhouse',
    items,
  });
}
