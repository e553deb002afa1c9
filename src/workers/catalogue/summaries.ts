import { groupBy, sumOf, unique } from '../../domain/collections.ts';
import { formatMoney, parseMoney, type Mills } from '../../domain/money.ts';
import { sortedNaturally } from '../../domain/natural-order.ts';
import { ProductStatus } from '../../domain/products/status.ts';
import { isLow, isSoldOut } from '../../domain/stock/levels.ts';
import type { Group, Product, ProductMetrics } from '../../domain/wire/product.ts';
import { hasError } from './filters.ts';

export interface Overview extends ProductMetrics {
  total: number;
  errors: number;
  units: number;
  /** What the units on hand cost and would sell for, to the cent. A product without that amount adds nothing. */
  atCost: string;
  atPrice: string;
  withoutCost: number;
}

export interface GroupSummary extends Group {
  variants: number;
  quantity: number;
}

export interface LocationSummary {
  location: string;
  products: number;
}

function overview(products: readonly Product[]): Overview {
  const active = products.filter(({ status }) => status === ProductStatus.Active);
  const stocked = products.filter(({ on_hand }) => on_hand > 0);
  const valueAt = (amount: 'cost' | 'price'): string => {
    const mills = sumOf(stocked, (each) => (parseMoney(each[amount] ?? '') ?? 0) * each.on_hand);
    return formatMoney((Math.round(mills / 10) * 10) as Mills);
  };
  const listed = active.flatMap(({ listings }) => unique(listings.map(({ channel }) => channel)));

  return {
    total: products.length,
    active: active.length,
    unlisted: products.filter(({ status }) => status === ProductStatus.Unlisted).length,
    zeroQty: active.filter(isSoldOut).length,
    lowQty: products.filter(isLow).length,
    channels: Array.from(
      groupBy(listed, (id) => id),
      ([id, own]) => ({ id, count: own.length }),
    ),
    errors: products.filter(hasError).length,
    units: sumOf(stocked, ({ on_hand }) => on_hand),
    atCost: valueAt('cost'),
    atPrice: valueAt('price'),
    withoutCost: stocked.filter(({ cost }) => !cost).length,
  };
}

function groups(products: readonly Product[]): GroupSummary[] {
  const found = new Map<number, GroupSummary>();
  for (const { group, quantity } of products) {
    if (!group) continue;
    const summary = found.get(group.id) ?? { ...group, variants: 0, quantity: 0 };
    summary.variants += 1;
    summary.quantity += quantity;
    found.set(group.id, summary);
  }
  return sortedNaturally(found.values(), ({ title }) => title);
}

/** Packs are left out, since they hold no stock to count. */
function locations(products: readonly Product[]): LocationSummary[] {
  const placed = products.filter(({ detail, components }) => detail.location && !components[0]);
  return sortedNaturally(
    groupBy(placed, ({ detail }) => detail.location ?? ''),
    ([location]) => location,
  ).map(([location, own]) => ({ location, products: own.length }));
}

/** What screens ask of the whole catalogue. Only the answer crosses to the page. */
export const SUMMARIES = { overview, groups, locations };
export type SummaryName = keyof typeof SUMMARIES;
export type Summary<Name extends SummaryName> = ReturnType<(typeof SUMMARIES)[Name]>;
