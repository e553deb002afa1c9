import { decodeHTML } from 'entities';
import { z } from 'zod';
import { MAX_MILLS, type Mills } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { currencyCode } from '../fields.ts';

export const money = z
  .object({ amount: z.int().min(0), divisor: z.int().positive(), currency_code: currencyCode })
  .transform(({ amount, divisor, currency_code }) => ({
    mills: Math.round((amount * 1000) / divisor) as Mills,
    currency: currency_code,
  }))
  .refine(({ mills }) => mills <= MAX_MILLS, 'The amount is too large.');

export const propertyValue = z.object({
  property_id: z.int(),
  property_name: z.string().nullish(),
  scale_id: z.int().nullish(),
  value_ids: z.array(z.int()),
  values: z.array(z.string()),
});
export type PropertyValue = z.output<typeof propertyValue>;

/** Records are parsed one at a time, so that a faulty one does not hold up its page. */
export const page = z.object({ count: z.int(), results: z.array(z.unknown()) });

export const PAGE_SIZE = 100;

export function valueText({ values }: PropertyValue): string {
  return storableText(decodeHTML(values.join(' ')), 200);
}

function keyOf(
  properties: readonly PropertyValue[],
  valueOf: (property: PropertyValue) => string,
): string {
  const sorted = properties.toSorted((a, b) => a.property_id - b.property_id);
  return sorted.map((property) => `|${property.property_id}=${valueOf(property)}`).join('');
}

/** Etsy gives a variation a new product id at every update, so it is known by what it is. */
export function locatorOf(listingId: number, properties: readonly PropertyValue[]): string {
  return `${listingId}${keyOf(properties, (property) => valueText(property).toLowerCase())}`;
}

/** Finds a variation again after the seller has reworded it. */
export function valueIdsOf(properties: readonly PropertyValue[]): string {
  return keyOf(properties, ({ value_ids }) => value_ids.join(','));
}
