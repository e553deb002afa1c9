import { groupBy } from '../../domain/collections.ts';
import { formatMoney, type Mills } from '../../domain/money.ts';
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

/** The server wrote it, with at most three decimals, so this is exact. */
const millsOf = (amount: string | null | undefined): number =>
  Math.round(Number(amount ?? 0) * 1000);

const toTheCent = (mills: number): string => formatMoney((Math.round(mills / 10) * 10) as Mills);

/** In one pass, because every change to the catalogue asks for it again. */
function overview(products: readonly Product[]): Overview {
  const counts = { active: 0, unlisted: 0, zeroQty: 0, lowQty: 0, errors: 0 };
  const stock = { units: 0, withoutCost: 0, costMills: 0, priceMills: 0 };
  const channels = new Map<number, { id: number; count: number; lastCounted?: Product }>();

  for (const product of products) {
    const { status, on_hand, cost, price, listings } = product;
    if (status === ProductStatus.Unlisted) counts.unlisted += 1;
    if (isLow(product)) counts.lowQty += 1;
    if (hasError(product)) counts.errors += 1;
    if (on_hand > 0) {
      stock.units += on_hand;
      stock.costMills += millsOf(cost) * on_hand;
      stock.priceMills += millsOf(price) * on_hand;
      if (!cost) stock.withoutCost += 1;
    }
    if (status !== ProductStatus.Active) continue;

    counts.active += 1;
    if (isSoldOut(product)) counts.zeroQty += 1;
    for (const { channel: id } of listings) {
      let channel = channels.get(id);
      if (!channel) channels.set(id, (channel = { id, count: 0 }));
      if (channel.lastCounted !== product) channel.count += 1;
      channel.lastCounted = product;
    }
  }

  return {
    ...counts,
    total: products.length,
    channels: Array.from(channels.values(), ({ id, count }) => ({ id, count })),
    units: stock.units,
    atCost: toTheCent(stock.costMills),
    atPrice: toTheCent(stock.priceMills),
    withoutCost: stock.withoutCost,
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
