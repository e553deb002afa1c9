import { parseOptionalMoney } from '../../../domain/money.ts';
import { pricerFor } from '../../../domain/pricing/pricer.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { stamp, systemActor, type WriteContext } from '../../context.ts';
import { updateMany } from '../../db/update-many.ts';
import { loadConfig } from '../accounts/config.ts';
import { audit, fromTo } from '../audit/record.ts';
import { refreshListings, touchProducts } from '../listings/targets.ts';
import { loadProducts } from '../products/queries.ts';
import { loadCalculations } from './queries.ts';

/** `prices` counts base prices and listings' own prices. */
export type RepriceCounts = Record<'costs' | 'prices' | 'failed', number>;

interface Repriced {
  counts: RepriceCounts;
  /** Each amount that changed, in words. */
  changes: { sku: string; text: string }[];
}

type Amount = string | null | undefined;

/** Runs these products' calculators, stores what changed, and queues the pushes. */
export async function applyCalculators(
  ctx: WriteContext,
  productIds: readonly number[],
): Promise<Repriced> {
  const repriced: Repriced = { counts: { costs: 0, prices: 0, failed: 0 }, changes: [] };
  const calculations = productIds.length > 0 ? await loadCalculations(ctx) : [];
  if (calculations.length === 0) return repriced;

  const reprice = pricerFor({ ...(await loadConfig(ctx)), calculations });
  // Whoever caused this may not see every input, and the prices must not depend on that.
  const products = await loadProducts({ ...ctx, actor: systemActor(ctx.accountId) }, productIds);
  const touched: number[] = [];
  for (const was of products) {
    const now = reprice(was);
    tally(repriced, was, now);
    if (await store(ctx, was, now)) touched.push(was.id);
  }
  await touchProducts(ctx, touched);
  await refreshListings(ctx, touched);
  return repriced;
}

/** For a change to a few products: reprices them in the same transaction, with one audit entry. */
export async function repriceNow(ctx: WriteContext, productIds: readonly number[]): Promise<void> {
  const { counts, changes } = await applyCalculators(ctx, productIds);
  const [first] = changes;
  if (!first) return;
  const entry = changes.every(({ sku }) => sku === first.sku)
    ? { subject: first.sku, summary: changes.map(({ text }) => text).join('; ') }
    : { subject: 'Reprice', summary: summaryOf(counts) };
  await audit(ctx, { area: 'prices', ...entry });
}

export function summaryOf({ prices = 0, costs = 0, failed = 0 }: Partial<RepriceCounts>): string {
  return `Prices changed: ${prices}; costs changed: ${costs}; failed: ${failed}`;
}

function tally({ counts, changes }: Repriced, was: Product, now: Product): void {
  function note(
    kind: 'costs' | 'prices',
    label: string,
    [before, after]: Amount[],
    error?: string,
  ): void {
    if (error !== undefined) counts.failed += 1;
    if (before === after) return;
    counts[kind] += 1;
    changes.push({ sku: was.sku, text: fromTo(label, before, after) });
  }
  note('costs', 'Calculated cost', [was.cost, now.cost], now.cost_error);
  note('prices', 'Calculated price', [was.price, now.price], now.price_error);
  now.listings.forEach(({ locator, price, price_error }, index) => {
    note('prices', `Listing ${locator}`, [was.listings[index]?.price, price], price_error);
  });
}

/** Says whether there was anything to store. */
async function store(ctx: WriteContext, was: Product, now: Product): Promise<boolean> {
  const listings = now.listings.filter(({ price, price_error }, index) => {
    const before = was.listings[index];
    return price !== before?.price || price_error !== before?.price_error;
  });
  await updateMany(
    ctx.db,
    'listings',
    listings.map(({ id, price, price_error = null }) => ({
      id,
      price: parseOptionalMoney(price),
      price_error,
      updated_at: ctx.now,
    })),
  );

  const fields = ['cost', 'price', 'cost_error', 'price_error'] as const;
  if (fields.every((field) => was[field] === now[field])) return listings.length > 0;
  const { cost, price, cost_error = null, price_error = null } = now;
  await ctx.db
    .updateTable('products')
    .set({
      cost: parseOptionalMoney(cost),
      price: parseOptionalMoney(price),
      cost_error,
      price_error,
      ...stamp(ctx),
    })
    .where('id', '=', now.id)
    .execute();
  return true;
}
