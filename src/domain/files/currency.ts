const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
/** Signs that only one currency uses. A bare $ says nothing. */
const SIGNS = Object.entries({
  '£': 'GBP',
  '€': 'EUR',
  '₹': 'INR',
  US$: 'USD',
  AU$: 'AUD',
  A$: 'AUD',
  CA$: 'CAD',
  C$: 'CAD',
  NZ$: 'NZD',
}).sort(([a], [b]) => b.length - a.length);

/** The currency that a cell or header names, by code or sign. */
export function currencyIn(text: string): string | undefined {
  const code = text
    .match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g)
    ?.find((word) => CURRENCIES.has(word));
  return code ?? SIGNS.find(([sign]) => text.replace(' $', '$').includes(sign))?.[1];
}
