import { z } from 'zod';
import { formatMoney, type Mills } from '../../../domain/money.ts';
import { money, propertyValue, valueIdsOf, type PropertyValue } from './records.ts';

const offering = z.object({
  quantity: z.int(),
  is_enabled: z.boolean(),
  is_deleted: z.boolean().default(false),
  price: money,
  readiness_state_id: z.int().nullish(),
});

const propertyIds = z.array(z.int()).default([]);

export const inventory = z.object({
  products: z.array(
    z.object({
      sku: z.string().nullish(),
      is_deleted: z.boolean().default(false),
      offerings: z.array(offering),
      property_values: z.array(propertyValue).default([]),
    }),
  ),
  price_on_property: propertyIds,
  quantity_on_property: propertyIds,
  sku_on_property: propertyIds,
  readiness_state_on_property: propertyIds.nullable(),
});
export type Inventory = z.output<typeof inventory>;

export interface Variation {
  sku: string;
  properties: PropertyValue[];
  quantity: number;
  price: Mills;
  isEnabled: boolean;
  readiness: number | null;
}

export function variationsIn({ products }: Inventory): Variation[] {
  return products.flatMap(({ sku, is_deleted, offerings, property_values }) => {
    const live = offerings.find((each) => !each.is_deleted);
    if (is_deleted || !live) return [];
    return {
      sku: sku ?? '',
      properties: property_values,
      quantity: live.quantity,
      price: live.price.mills,
      isEnabled: live.is_enabled,
      readiness: live.readiness_state_id ?? null,
    };
  });
}

/** The variations that have one figure between them, because it varies only by these properties. */
export function sharers(
  all: readonly Variation[],
  one: Variation,
  variesBy: readonly number[],
): Variation[] {
  const keyOf = ({ properties }: Variation): string =>
    valueIdsOf(properties.filter(({ property_id }) => variesBy.includes(property_id)));
  return all.filter((other) => keyOf(other) === keyOf(one));
}

/** The body of an update, which replaces every variation. It holds none of the keys that Etsy sets itself. */
export function inventoryBody(read: Inventory, variations: readonly Variation[]): object {
  const products = variations.map(({ sku, properties, quantity, price, isEnabled, readiness }) => ({
    sku,
    property_values: properties.map((property) => ({
      ...property,
      property_name: property.property_name ?? undefined,
    })),
    offerings: [
      {
        quantity,
        price: Number(formatMoney(price)),
        is_enabled: isEnabled,
        readiness_state_id: readiness,
      },
    ],
  }));
  return { ...read, products };
}
