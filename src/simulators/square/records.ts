import { parseMoney } from '../../domain/money.ts';

export const LOCATION_ID = 'LSIMULATED001';

export interface Money {
  amount: number;
  currency: string;
}

export function moneyOf(amount: string | number, times = 1): Money {
  return { amount: ((parseMoney(amount, 2) ?? 0) / 10) * times, currency: 'USD' };
}

/** Square leaves an empty list out. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function pageOf<Item>(
  items: Item[],
  size: number,
  cursor = '0',
): { items: Item[] | undefined; cursor: string | undefined } {
  const end = Number(cursor) + size;
  return {
    items: unlessEmpty(items.slice(Number(cursor), end)),
    cursor: end < items.length ? String(end) : undefined,
  };
}
