import { assigned } from '../../domain/pricing/assignment.ts';
import { impactOf, type Impact } from '../../domain/pricing/impact.ts';
import type { PricingRules } from '../../domain/pricing/pricer.ts';
import type { Assignment } from '../../domain/wire/calculation.ts';
import type { Product } from '../../domain/wire/product.ts';
import { inSlices } from './slices.ts';

/** A change that has not been saved: new rules, or new calculators for some products. */
export interface Proposal {
  rules: PricingRules;
  assignment?: Assignment;
}

export function previewPrices(
  products: readonly Product[],
  { rules, assignment }: Proposal,
  signal: AbortSignal,
): Promise<Impact> {
  const slices = inSlices(products, signal);
  return impactOf(assignment ? assigned(slices, assignment) : slices, rules);
}
