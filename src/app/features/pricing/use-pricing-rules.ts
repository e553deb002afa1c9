import type { PricingSettings } from '../../../domain/pricing/variables.ts';
import type { Calculation } from '../../../domain/wire/calculation.ts';
import { useApp, useMirror } from '../../data/context.tsx';

export interface SavedRules extends PricingSettings {
  /** By name. */
  calculations: Calculation[];
}

/** The saved calculators and settings, from the mirror. Undefined until they have been read. */
export function usePricingRules(): SavedRules | undefined {
  const {
    constants = {},
    custom_calc_fields = [],
    custom_product_fields,
    cost_precision,
  } = useApp().config;
  const calculations = useMirror(
    async (db) => (await db.calculations.toArray()).sort((a, b) => a.name.localeCompare(b.name)),
    [],
  );
  return (
    calculations && {
      calculations,
      constants,
      custom_calc_fields,
      custom_product_fields,
      cost_precision,
    }
  );
}

/** Whether this device holds every input of a price. Without them its previews would be wrong. */
export function useSeesInputs(): boolean {
  const { can } = useApp();
  return can('ProductView') && can('CalculatorView') && can('CostView') && can('PriceView');
}
