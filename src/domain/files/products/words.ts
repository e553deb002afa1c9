import { ProductStatus, productStatusFromWord } from '../../products/status.ts';
import type { ProductDetail } from '../../wire/product.ts';
import { plainId } from '../numbers.ts';
import type { ProductLayout } from './layout.ts';

const YES_OR_NO = new Map([
  ...['yes', 'y', 'true', '1', 'x', 'ja', 'wahr', 'oui'].map((word) => [word, true] as const),
  ...['no', 'n', 'false', '0', 'nein', 'falsch', 'non'].map((word) => [word, false] as const),
]);

const STATUS_WORDS: [RegExp, ProductStatus][] = [
  [/^(published|live|enabled|visible)$/, ProductStatus.Active],
  [/^(draft|inactive|incomplete|disabled|hidden|private)$/, ProductStatus.Unlisted],
  [/^discontinued$/, ProductStatus.Archived],
];

const WEIGHT_UNITS: [RegExp, ProductDetail['weightUnit']][] = [
  [/\b(kgs?|kilo(gram)?s?)\b/i, 'kg'],
  [/\b(g|grams?)\b/i, 'g'],
  [/\b(oz|ounces?)\b/i, 'oz'],
  [/\b(lbs?|pounds?)\b/i, 'lb'],
];

function wordIn(cell: string): string {
  return plainId(cell.normalize('NFKC').toLowerCase().replace(/\.$/, ''));
}

export function yesOrNo(cell: string): boolean | undefined {
  return YES_OR_NO.get(wordIn(cell));
}

export function statusOf(
  cell: string,
  { statusWords = {} }: ProductLayout,
): ProductStatus | undefined {
  const word = wordIn(cell);
  if (Object.hasOwn(statusWords, word)) return statusWords[word];
  return productStatusFromWord(word) ?? STATUS_WORDS.find(([pattern]) => pattern.test(word))?.[1];
}

/** In a cell, or in a header such as "Weight (kg)". */
export function weightUnitIn(text: string): ProductDetail['weightUnit'] {
  return WEIGHT_UNITS.find(([pattern]) =>
    pattern.test(text.normalize('NFKC').replaceAll('_', ' ')),
  )?.[1];
}
