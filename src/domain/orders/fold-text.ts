import type { Address, Tracking } from '../wire/order.ts';

/** Without case or accents, for comparing what people typed. */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** What a search by tracking number looks through. Labels print the numbers with spaces. */
export function trackingText(tracking: readonly Tracking[]): string {
  return tracking.map(({ number }) => foldText(number).replace(/\s/g, '')).join('\n');
}

/** What a search by buyer looks through. */
export function buyerText(address: Address | null | undefined, email: string | null = ''): string {
  const { name, company, address: street, city, postalCode, phone } = address ?? {};
  const parts = [name, company, street, city, postalCode, phone?.replace(/\D/g, ''), email];
  return foldText(parts.filter(Boolean).join('\n'));
}
