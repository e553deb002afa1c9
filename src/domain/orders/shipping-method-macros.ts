/** The ready-made rules for cleaning up a shipping method's text, in the order that works best. */
export const SHIPPING_METHOD_MACROS = [
  'html_entities',
  'weight',
  'cost',
  'days',
  'varies_by_destination',
  'usps',
  'ups',
  'codes',
  'brackets',
] as const;
export type ShippingMethodMacro = (typeof SHIPPING_METHOD_MACROS)[number];

export const ALL_MACRO_RULES = SHIPPING_METHOD_MACROS.map((macro) => ({
  type: 'macro' as const,
  macro,
}));
