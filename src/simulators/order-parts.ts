import { multiplyMoney, type Mills } from '../domain/money.ts';
import { money } from '../domain/wire/scalars.ts';
import type { ShopOrder } from './shop.ts';

/** For platforms whose line ids are numbers, and unique in the store. */
export function lineIdOf({ id }: ShopOrder, index: number): number {
  return Number(id) * 1000 + index;
}

/** The buyer's first name and the rest. */
export function namesOf({ address }: ShopOrder): [string, string] {
  const [first = '', ...rest] = (address?.name ?? '').split(' ');
  return [first, rest.join(' ')];
}

/** A line's amounts before and after its discounts. */
export function amountsOf({ price, quantity, total }: ShopOrder['lines'][number]): {
  subtotal: Mills;
  total: Mills;
} {
  const subtotal = multiplyMoney(money(3).parse(price), quantity);
  return { subtotal, total: total ? money(3).parse(total) : subtotal };
}

export function discountOn(line: ShopOrder['lines'][number]): Mills {
  const { subtotal, total } = amountsOf(line);
  return Math.max(0, subtotal - total) as Mills;
}
