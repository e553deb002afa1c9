const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
/** Signs that only one currency uses. A bare $ says nothing. */
const SIGNS = Object.entries({
  '£': 'GBP',
  '€': 'EUR',
  '₹': 'INR',
  '₩': 'KRW',
  '₪': 'ILS',
  '₺': 'TRY',
  '฿': 'THB',
  zł: 'PLN',
  Kč: 'CZK',
  R$: 'BRL',
  MX$: 'MXN',
  HK$: 'HKD',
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

const SHARED_SIGNS = [
  { sign: /[¥￥]/, currencies: ['JPY', 'CNY'] },
  { sign: /(?<![a-z])kr(?![a-z])/i, currencies: ['SEK', 'NOK', 'DKK', 'ISK'] },
];

/** A sign in the text that several currencies use, none of which is `own`. */
export function foreignSignIn(text: string, own: string): string | undefined {
  const found = SHARED_SIGNS.find(
    ({ sign, currencies }) => sign.test(text) && !currencies.includes(own),
  );
  return found?.sign.exec(text)?.[0];
}
