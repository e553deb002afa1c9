import { multiplyMoney, sumMoney, type Mills } from '../../domain/money.ts';
import type { ChannelOrderLine } from './connector.ts';

/** A line's `total`: what is left of `gross` after these discounts, unless that is price times quantity. */
export function totalAfter(
  discounts: readonly Mills[],
  { price, quantity }: Pick<ChannelOrderLine, 'price' | 'quantity'>,
  gross = multiplyMoney(price, quantity),
): Mills | undefined {
  const total = Math.max(0, gross - sumMoney(discounts)) as Mills;
  return total === multiplyMoney(price, quantity) ? undefined : total;
}

/** Shares a discount on the whole order among its lines by their value, to the cent. */
export function withOrderDiscount(
  lines: readonly ChannelOrderLine[],
  discount: Mills,
): ChannelOrderLine[] {
  const valueOf = ({ price, quantity }: ChannelOrderLine): Mills => multiplyMoney(price, quantity);
  let [left, value]: [number, number] = [discount, sumMoney(lines.map(valueOf))];
  return lines.map((line) => {
    const own = valueOf(line);
    const share = own >= value ? left : Math.round((left * own) / value / 10) * 10;
    [left, value] = [left - share, value - own];
    return { ...line, total: totalAfter([share as Mills], line) };
  });
}
