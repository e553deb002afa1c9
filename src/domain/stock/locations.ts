import { fold } from '../natural-order.ts';

const PART = /\p{L}+|\d+/gu;

/** "A02-1" is a, 2, 1. */
function partsOf(location: string): string[] {
  return (fold(location).match(PART) ?? []).map((part) => part.replace(/^0+(?=\d)/, ''));
}

/** Gives a test for the locations inside an area. A1 holds A1-2 and A1-3, but not A10. */
export function insideArea(area: string): (location: string | undefined) => boolean {
  const wanted = partsOf(area);
  return (location = '') => {
    if (wanted.length === 0) return location === area;
    const parts = partsOf(location);
    return wanted.every((part, index) => parts[index] === part);
  };
}
