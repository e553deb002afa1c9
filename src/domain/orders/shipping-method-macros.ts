/** The ready-made rules for cleaning up a shipping method's text. */
export const SHIPPING_METHOD_MACROS = [
  'weight',
  'cost',
  'days',
  'varies_by_destination',
  'html_entities',
  'usps',
  'ups',
  'brackets',
] as const;
