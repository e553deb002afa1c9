import { compareText } from './text.ts';

/** Not every mark: in Thai, Hindi or Japanese, one makes another word or name. */
const ACCENTS = /[\u0300-\u036f]/g;

/** Lower case and without accents, so that "cafe" finds "Café". */
export function fold(text: string): string {
  const plain = /^[ -~\n]*$/.test(text) ? text : text.normalize('NFKD').replace(ACCENTS, '');
  return plain.toLowerCase();
}

/** Puts each number's length before it, so that plain comparison sorts A2 before A10. */
export function naturalKey(text: string): string {
  return fold(text).replace(
    /0*(\d+)/g,
    (_match, digits: string) => `0${String.fromCharCode(48 + digits.length)}${digits}`,
  );
}

export function sortedNaturally<Item>(
  items: Iterable<Item>,
  textOf: (item: Item) => string,
): Item[] {
  return Array.from(items, (item) => ({ item, key: naturalKey(textOf(item)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}
