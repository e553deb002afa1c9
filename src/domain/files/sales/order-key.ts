import { plainId } from '../numbers.ts';

/** `#1001` in one place is `1001` in another. */
export function orderKeyOf(order: string): string {
  return plainId(order.replace(/^#/, ''));
}

/** A marketplace's order ids are long, and never repeat. Two shops may both have an order 1001. */
export function isUnmistakable(orderKey: string): boolean {
  return orderKey.length >= 10;
}
