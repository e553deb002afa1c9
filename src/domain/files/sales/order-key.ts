import { plainId } from '../numbers.ts';

/** `#1001` in one place is `1001` in another. */
export function orderKeyOf(order: string): string {
  return plainId(order.replace(/^#/, ''));
}
