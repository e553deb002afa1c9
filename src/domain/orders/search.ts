import { endOfDay, isDay, startOfDay } from '../days.ts';
import type { Instant } from '../time.ts';
import type { Order } from '../wire/order.ts';
import { buyerSpellings, buyerText, trackingText } from './search-text.ts';
import { isOpen, type OrderStatus } from './status.ts';

export const SEARCH_DATES = ['created', 'shipped', 'updated', 'shipBy'] as const;
export type SearchDate = (typeof SEARCH_DATES)[number];

/** What an order must match. A device applies it to its mirror, and the server to everything. */
export interface OrderFilter {
  /** Words that must each be in the order's number, buyer, items or tracking numbers. */
  q?: string;
  status?: OrderStatus[];
  useDate?: SearchDate;
  /** A day in the account's time zone, or an instant. Both ends are included. */
  dateStart?: string;
  dateEnd?: string;
  channel?: number;
  externalId?: string;
  shipping?: string;
  product?: number;
  buyer?: string;
  sku?: string;
  tracking?: string;
}

export function wordsIn(text = ''): string[] {
  return text.split(/\s+/).filter((word) => word !== '');
}

export function periodOf(
  { dateStart, dateEnd }: Pick<OrderFilter, 'dateStart' | 'dateEnd'>,
  timeZone: string,
): { from?: Instant; to?: Instant } {
  return {
    from: isDay(dateStart) ? startOfDay(dateStart, timeZone) : dateStart,
    to: isDay(dateEnd) ? endOfDay(dateEnd, timeZone) : dateEnd,
  };
}

/** Whether an order that closed before `cutoff`, and so is not mirrored, could match. */
export function reachesBefore(filter: OrderFilter, timeZone: string, cutoff: Instant): boolean {
  if (filter.status?.every(isOpen)) return false;
  // An order closes no earlier than it was placed or shipped.
  const { useDate = 'created' } = filter;
  const { from = '' } = periodOf(filter, timeZone);
  return from < cutoff || (useDate !== 'created' && useDate !== 'shipped');
}

export function contains(text: string | null, part: string): boolean {
  return text?.toLowerCase().includes(part.toLowerCase()) ?? false;
}

export function hasBuyer({ detail }: Order, word: string): boolean {
  const text = buyerText(detail.shippingAddress, detail.email);
  return buyerSpellings(word).some((spelling) => text.includes(spelling));
}

export function hasTracking({ detail }: Order, number: string): boolean {
  return trackingText(detail.tracking).includes(trackingText([{ number }]));
}

export function matchesWords(order: Order, words: string | undefined): boolean {
  return wordsIn(words).every(
    (word) =>
      contains(order.number, word) ||
      order.external_id === word ||
      order.lines.some(({ sku, title }) => contains(sku, word) || contains(title, word)) ||
      hasBuyer(order, word) ||
      hasTracking(order, word),
  );
}
