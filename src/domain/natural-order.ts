/** Lower case and without accents, so that "cafe" finds "Café". */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/\p{M}/gu, '');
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
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}
