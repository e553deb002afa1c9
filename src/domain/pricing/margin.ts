import {
  formatMoney,
  parseMoney,
  parseOptionalMoney,
  PRICE_DECIMALS,
  type Mills,
} from '../money.ts';

type Amount = string | null | undefined;

interface Margin {
  /** The price less the cost, to the cent. */
  amount: string;
  /** That as a percentage of the price. */
  percent: number;
}

export function marginOf(price: Amount, cost: Amount): Margin | undefined {
  const [priceMills, costMills] = [parseOptionalMoney(price), parseOptionalMoney(cost)];
  if (!priceMills || costMills === null) return undefined;
  const left = (priceMills - costMills) as Mills;
  const rounded = parseMoney(formatMoney(left), PRICE_DECIMALS) ?? left;
  return { amount: formatMoney(rounded), percent: (left * 100) / priceMills };
}
