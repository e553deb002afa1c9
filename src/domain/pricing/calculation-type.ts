/** In the order in which they are worked out. */
export const CalculationType = { Cost: 0, Base: 1, Listing: 2 } as const;
export type CalculationType = (typeof CalculationType)[keyof typeof CalculationType];

export const CALCULATION_TYPE_NAMES: Record<CalculationType, string> = {
  [CalculationType.Cost]: 'Cost',
  [CalculationType.Base]: 'Base price',
  [CalculationType.Listing]: 'Listing price',
};
