import type { Instant } from '../time.ts';
import type { Config } from '../wire/config.ts';
import type { Order } from '../wire/order.ts';
import {
  contains,
  hasBuyer,
  hasTracking,
  matchesWords,
  periodOf,
  wordsIn,
  type OrderFilter,
  type SearchDate,
} from './search.ts';
import { cleanShippingMethod, type ShippingMethodRule } from './shipping-method.ts';

// Apart from search.ts, which the first screen loads: cleaning methods needs a large table of HTML entities.

const DATES: Record<SearchDate, (order: Order) => Instant | null> = {
  created: (order) => order.created_at,
  shipped: (order) => order.shipped_at,
  updated: (order) => order.updated_at,
  shipBy: (order) => order.detail.shipBy,
};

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
