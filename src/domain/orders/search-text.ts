import { fold } from '../natural-order.ts';
import type { Address, Tracking } from '../wire/order.ts';

/** What a search by tracking number looks through. Labels print the numbers with spaces. */
export function trackingText(tracking: readonly Tracking[]): string {
  return tracking.map(({ number }) => fold(number).replace(/\s/g, '')).join('\n');
}

/** What a search by buyer looks through. */
export function buyerText(address: Address | null | undefined, email: string | null = ''): string {
  const { name, company, address: street, city, postalCode, phone } = address ?? {};
  const parts = [name, company, street, city, postalCode, phone?.replace(/\D/g, ''), email];
  return fold(parts.filter(Boolean).join('\n'));
}

/** How a word may stand in that text. A phone number is there as digits alone. */
export function buyerSpellings(word: string): string[] {
  const digits = /^[\d()+.-]+$/.test(word) ? word.replace(/\D/g, '') : '';
  return [fold(word.replace(/(?<=.),$/, '')), ...(digits ? [digits] : [])];
}
