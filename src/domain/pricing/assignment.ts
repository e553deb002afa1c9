import type { Assignment } from '../wire/calculation.ts';
import type { Product, ProductListing } from '../wire/product.ts';

/** The most products that one call gives calculators to. */
export const MAX_ASSIGNED = 50_000;

/** A product as it would be, before it is repriced. */
export interface Proposed extends Product {
  /** One that `losesCalculator` goes to the base price, unless its channel has a default. */
  listings: (ProductListing & { losesCalculator?: boolean })[];
}

/** The named products with their new calculators, and as yet their old amounts. */
export async function* assigned(
  batches: AsyncIterable<Product[]>,
  assignment: Assignment,
): AsyncGenerator<Proposed[]> {
  const { cost_calc_id, base_calc_id, listing } = assignment;
  const named = new Set(assignment.product_ids);
  const reassigned = (product: Product): Proposed => ({
    ...product,
    ...(cost_calc_id !== undefined && { cost_calc_id: cost_calc_id ?? undefined }),
    ...(base_calc_id !== undefined && { base_calc_id: base_calc_id ?? undefined }),
    listings: product.listings.map((each) =>
      each.channel === listing?.channel
        ? {
            ...each,
            calculation_id: listing.calculation_id ?? undefined,
            manual_price: undefined,
            losesCalculator: listing.calculation_id === null && each.calculation_id !== undefined,
          }
        : each,
    ),
  });
  for await (const products of batches)
    yield products.filter(({ id }) => named.has(id)).map(reassigned);
}
