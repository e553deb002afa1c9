import type { ReactNode } from 'react';
import type { PricingSettings } from '../../../domain/pricing/variables.ts';
import { PriceImpact } from './price-impact.tsx';
import { usePricingRules } from './use-pricing-rules.ts';

/** What unsaved settings would do to prices. It shows nothing while they equal the saved ones. */
export function SettingsImpact({ draft }: { draft: Partial<PricingSettings> }): ReactNode {
  const saved = usePricingRules();
  if (!saved) return null;
  const rules = {
    calculations: saved.calculations,
    constants: draft.constants ?? saved.constants,
    custom_calc_fields: draft.custom_calc_fields ?? saved.custom_calc_fields,
    custom_product_fields: draft.custom_product_fields ?? saved.custom_product_fields,
    cost_precision: draft.cost_precision ?? saved.cost_precision,
  };
  return JSON.stringify(rules) !== JSON.stringify(saved) && <PriceImpact rules={rules} />;
}
