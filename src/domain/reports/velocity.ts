import { sumOf } from '../collections.ts';

export const DEFAULT_COVER_DAYS = 30;

/** What is known of one product over a run of days, which are numbered from 0. */
export interface ProductDays {
  /** Units by day. A day with more returns than sales is negative. */
  sold: ReadonlyMap<number, number>;
  /** What can be sold now. */
  quantity: number;
  /** Each change to that since day 0 began, newest first, also those after the last day. */
  changes: readonly { day: number; delta: number }[];
  /** The day on which its ledger begins. Negative if that was earlier. */
  ledgerFrom: number;
  /** Whether it has sales from before day 0. */
  soldBefore: boolean;
}

export interface Pace {
  units: number;
  /** The days on which it could be sold. */
  days: number;
}

/** Walks back from today's quantity. A day counts if there was stock at any moment of it. */
function daysInStock({ quantity, changes }: ProductDays, dayCount: number): boolean[] {
  const inStock = new Array<boolean>(dayCount).fill(false);
  let [level, until] = [quantity, dayCount];
  for (const { day, delta } of [...changes, { day: 0, delta: 0 }]) {
    if (level > 0) inStock.fill(true, day, until + 1);
    [level, until] = [level - delta, day];
  }
  return inStock;
}

/**
 * The days on which a product could be sold. Before its ledger begins, a product that sold then is
 * taken to have been in stock since `recordsFrom`, the day of the shop's first recorded sale.
 */
export function sellingDays(
  product: ProductDays,
  dayCount: number,
  recordsFrom: number,
): boolean[] {
  const { sold, ledgerFrom, soldBefore } = product;
  const inStock = daysInStock(product, dayCount);
  const soldEarlier = soldBefore || [...sold.keys()].some((day) => day < ledgerFrom);
  // What sells without ever being in stock is made to order, or shipped by somebody else.
  const needsNoStock = !inStock.includes(true) && [...sold.keys()].some((day) => day >= ledgerFrom);

  return inStock.map((hadStock, day) => {
    if (day < ledgerFrom) return soldEarlier && day >= recordsFrom;
    return hadStock || needsNoStock || (sold.get(day) ?? 0) > 0;
  });
}

/** From the day `from` up to, but without, the day `until`. */
export function paceOver(
  sold: ProductDays['sold'],
  selling: readonly boolean[],
  [from, until]: readonly [number, number],
): Pace {
  return {
    units: sumOf([...sold], ([day, units]) => (day >= from && day < until ? units : 0)),
    days: selling.slice(from, until).filter(Boolean).length,
  };
}

export function perDay({ units, days }: Pace): number {
  return days === 0 ? 0 : Math.max(0, units) / days;
}

/** Null for a product that does not sell. */
export function daysOfCover(quantity: number, { units, days }: Pace): number | null {
  return units > 0 && days > 0 ? Math.floor((Math.max(0, quantity) * days) / units) : null;
}

/** By how many percent the pace has changed. Null where there is nothing to compare. */
export function trendOf(now: Pace, before: Pace): number | null {
  if (now.days === 0 || perDay(before) === 0) return null;
  return Math.round((perDay(now) / perDay(before) - 1) * 100);
}

export interface Supply {
  quantity: number;
  incoming: number;
  threshold: number;
  lead_time: number;
  reorder_quantity: number;
}

/** What to order so that stock is still at its threshold `coverDays` after the delivery. */
export function reorderFor(
  pace: Pace,
  { quantity, incoming, threshold, lead_time, reorder_quantity }: Supply,
  coverDays: number,
): { demand: number; shortfall: number; suggested: number } {
  const { units, days } = pace;
  const demand = perDay(pace) > 0 ? Math.ceil((units * (lead_time + coverDays)) / days) : 0;
  const shortfall = demand + threshold - quantity - incoming;
  return {
    demand,
    shortfall,
    suggested: shortfall > 0 ? Math.max(shortfall, reorder_quantity) : 0,
  };
}
