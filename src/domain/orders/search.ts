import { endOfDay, isDay, startOfDay } from '../days.ts';
import type { Instant } from '../time.ts';
import type { Config } from '../wire/config.ts';
import type { Order } from '../wire/order.ts';
import { buyerSpellings, buyerText, trackingText } from './search-text.ts';
import { cleanShippingMethod, type ShippingMethodRule } from './shipping-method.ts';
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

const DATES: Record<SearchDate, (order: Order) => Instant | null> = {
  created: (order) => order.created_at,
  shipped: (order) => order.shipped_at,
  updated: (order) => order.updated_at,
  shipBy: (order) => order.detail.shipBy,
};

function contains(text: string | null, part: string): boolean {
  return text?.toLowerCase().includes(part.toLowerCase()) ?? false;
}

function hasBuyer({ detail }: Order, word: string): boolean {
  const text = buyerText(detail.shippingAddress, detail.email);
  return buyerSpellings(word).some((spelling) => text.includes(spelling));
}

function hasTracking({ detail }: Order, number: string): boolean {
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

/** Looks in a method both as the channel wrote it and as the account's rules show it. */
export function methodMatcher(
  part: string,
  rules: readonly ShippingMethodRule[],
): (method: string | null) => boolean {
  const known = new Map<string | null, boolean>();
  return (method) => {
    const matches =
      known.get(method) ??
      (contains(method, part) || contains(cleanShippingMethod(method, rules), part));
    known.set(method, matches);
    return matches;
  };
}

export function orderMatcher(
  filter: OrderFilter,
  config: Pick<Config, 'timezone' | 'shipping_method_rules'>,
): (order: Order) => boolean {
  const { status, useDate = 'created', channel, externalId, shipping, product, sku } = filter;
  const { from, to } = periodOf(filter, config.timezone);
  const hasMethod = methodMatcher(shipping ?? '', config.shipping_method_rules);
  const inPeriod = (at: Instant | null): boolean =>
    (!from || (at !== null && at >= from)) && (!to || (at !== null && at <= to));

  return (order) =>
    (!status || status.includes(order.status)) &&
    inPeriod(DATES[useDate](order)) &&
    (!channel || order.channel === channel) &&
    (!externalId || order.external_id === externalId || order.number === externalId) &&
    (!shipping || hasMethod(order.detail.shippingMethod)) &&
    (!product || order.lines.some((line) => line.product_id === product)) &&
    (!sku || order.lines.some((line) => contains(line.sku, sku))) &&
    (!filter.tracking || hasTracking(order, filter.tracking)) &&
    wordsIn(filter.buyer).every((word) => hasBuyer(order, word)) &&
    matchesWords(order, filter.q);
}
