const LONGEST_SHOWN = 24;
const [HEAD, TAIL] = [10, 12];

/** A long id loses its middle: it begins with its listing, and ends with what sets a variation apart. */
export function shortLocator(locator: string): string {
  if (locator.length <= LONGEST_SHOWN) return locator;
  return `${locator.slice(0, HEAD)}…${locator.slice(-TAIL)}`.toWellFormed();
}
