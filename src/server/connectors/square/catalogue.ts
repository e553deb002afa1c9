import { z } from 'zod';
import { batchesOf, unique } from '../../../domain/collections.ts';
import type { Instant } from '../../../domain/time.ts';
import { instant, units } from '../../../domain/wire/scalars.ts';
import { identifier, prose } from '../fields.ts';
import { listOf, type SquareApi } from './api.ts';
import { money } from './money.ts';

const IDS_PER_CALL = 1000;

export const presence = z.object({
  present_at_all_locations: z.boolean().default(true),
  present_at_location_ids: listOf(z.string()),
  absent_at_location_ids: listOf(z.string()),
});

const terms = z.object({
  pricing_type: z.string().optional(),
  price_money: money.optional(),
  track_inventory: z.boolean().optional(),
});

export const variation = presence.extend({
  id: identifier,
  version: z.int().optional(),
  item_variation_data: terms.extend({
    name: prose(200),
    sku: prose(200),
    upc: prose(100),
    stockable: z.boolean().default(true),
    measurement_unit_id: z.string().optional(),
    location_overrides: listOf(terms.extend({ location_id: z.string().optional() })),
    item_option_values: listOf(
      z.object({ item_option_id: z.string(), item_option_value_id: z.string() }),
    ),
  }),
});
export type Variation = z.output<typeof variation>;

export function isSoldAt(object: z.output<typeof presence>, locationId: string): boolean {
  return object.present_at_all_locations
    ? !object.absent_at_location_ids.includes(locationId)
    : object.present_at_location_ids.includes(locationId);
}

/** A location may have a price of its own, and track stock or not. */
export function termsAt(
  { item_variation_data: data }: Variation,
  locationId: string,
): z.output<typeof terms> {
  const own = data.location_overrides.find(({ location_id }) => location_id === locationId);
  const pricing_type = own?.pricing_type ?? data.pricing_type;
  return {
    pricing_type,
    price_money:
      pricing_type === 'VARIABLE_PRICING' ? undefined : (own?.price_money ?? data.price_money),
    track_inventory: own?.track_inventory ?? data.track_inventory,
  };
}

export function whyUnmanaged(each: Variation, locationId: string): string | undefined {
  const { stockable, measurement_unit_id } = each.item_variation_data;
  if (!stockable) return 'Square takes its stock from another variation.';
  if (measurement_unit_id !== undefined)
    return 'Square sells it by measure, and Packhouse counts whole units.';
  return termsAt(each, locationId).track_inventory
    ? undefined
    : 'Square does not track its stock here. Turn that on, then import again.';
}

const anyObject = z.looseObject({ id: z.string() });

/** These catalogue objects by id, exactly as Square has them. One that does not exist is left out. */
export async function objectsOf(
  api: SquareApi,
  ids: readonly string[],
  include_deleted_objects = false,
): Promise<Map<string, z.output<typeof anyObject>>> {
  const found = new Map<string, z.output<typeof anyObject>>();
  const answer = z.object({ objects: listOf(anyObject) });
  for (const object_ids of batchesOf(unique(ids), IDS_PER_CALL)) {
    const payload = { object_ids, include_deleted_objects };
    const { objects } = await api.call('POST', '/catalog/batch-retrieve', answer, payload);
    for (const object of objects) found.set(object.id, object);
  }
  return found;
}

const count = z.object({
  catalog_object_id: z.string(),
  quantity: z
    .string()
    .transform((text) => Math.floor(Number(text)))
    .pipe(units),
  calculated_at: instant.optional(),
});

export interface Stock {
  quantity: number;
  changedAt?: Instant;
}

/** By variation id. One that has never had stock is left out. */
export async function stockOf(
  api: SquareApi,
  locationId: string,
  ids: readonly string[],
): Promise<Map<string, Stock>> {
  const stock = new Map<string, Stock>();
  const answer = z.object({ counts: listOf(count), cursor: z.string().optional() });
  for (const catalog_object_ids of batchesOf(ids, IDS_PER_CALL)) {
    const query = { catalog_object_ids, location_ids: [locationId], states: ['IN_STOCK'] };
    let cursor: string | undefined;
    do {
      const page = await api.call('POST', '/inventory/counts/batch-retrieve', answer, {
        ...query,
        cursor,
      });
      for (const { catalog_object_id, quantity, calculated_at } of page.counts)
        stock.set(catalog_object_id, { quantity, changedAt: calculated_at });
      cursor = page.cursor;
    } while (cursor);
  }
  return stock;
}
