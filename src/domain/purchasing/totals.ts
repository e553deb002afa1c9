import { formatMoney, parseOptionalMoney } from '../money.ts';
import type { PurchaseLine } from '../wire/purchasing.ts';

/** What the lines that have a cost come to. Null if none has one. */
export function totalCost(
  lines: readonly Pick<PurchaseLine, 'unit_cost' | 'quantity'>[],
): string | null {
  const totals = lines.flatMap(({ unit_cost, quantity }) => {
    const cost = parseOptionalMoney(unit_cost);
    return cost === null ? [] : BigInt(cost) * BigInt(quantity);
  });
  return totals.length === 0 ? null : formatMoney(totals.reduce((sum, total) => sum + total));
}
