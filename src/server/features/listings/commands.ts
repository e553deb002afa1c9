import { formatOptionalMoney, type Mills } from '../../../domain/money.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { invalidField } from '../../../domain/refusal.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { audit, fromTo } from '../audit/record.ts';
import { repriceNow } from '../pricing/apply.ts';
import { loadCalculations, requireCalculator } from '../pricing/queries.ts';
import { listingRow } from './queries.ts';
import { refreshListings, touchProducts } from './targets.ts';

export interface ListingChanges {
  price?: Mills | null;
  calculation_id?: number | null;
  disable_push?: boolean;
  max_quantity?: number | null;
}

export async function updateListing(
  ctx: WriteContext,
  listingId: number,
  changes: ListingChanges,
): Promise<void> {
  requirePermission(ctx, 'ListingEdit');
  const reprices = changes.price !== undefined || changes.calculation_id !== undefined;
  if (reprices) requirePermission(ctx, 'PriceEdit');
  const listing = await listingRow(ctx, listingId);
  if (reprices) await choosePricing(ctx, listing, changes);
  if (changes.price !== undefined && changes.price !== listing.price) {
    const summary = fromTo(
      "Listing's own price",
      formatOptionalMoney(listing.price),
      formatOptionalMoney(changes.price),
    );
    await audit(ctx, { area: 'prices', subject: listing.sku ?? listing.title, summary });
  }
  const disabled = changes.disable_push ?? listing.disable_push === 1;
  const resumes = listing.disable_push === 1 && !disabled;

  await ctx.db
    .updateTable('listings')
    .set({
      ...changes,
      disable_push: flag(disabled),
      ...(disabled && { push_version: null }),
      ...(resumes && listing.remote_price !== listing.target_price && { price_due: 1 as const }),
      updated_at: ctx.now,
    })
    .where('id', '=', listingId)
    .execute();
  if (listing.product_id === null) return;
  if (reprices) await repriceNow(ctx, [listing.product_id]);
  await touchProducts(ctx, [listing.product_id]);
  await refreshListings(ctx, [listing.product_id], { resendTo: listing.channel_id });
}

/** A listing is priced by hand or by a calculator of its own. With neither, by its channel's default. */
async function choosePricing(
  ctx: WriteContext,
  listing: Row<'listings'>,
  { price = null, calculation_id = null }: ListingChanges,
): Promise<void> {
  if (price !== null && calculation_id !== null) {
    throw invalidField('price', 'Give a price or a calculator, not both.');
  }
  await requireCalculator(ctx, 'calculation_id', calculation_id, CalculationType.Listing);
  await ctx.db
    .updateTable('listings')
    .set({ calculation_id, manual_price: flag(price !== null) })
    .where('id', '=', listing.id)
    .execute();
  if (calculation_id === listing.calculation_id) return;

  const names = new Map<number | null, string>(
    (await loadCalculations(ctx)).map(({ id, name }) => [id, name]),
  );
  const summary = fromTo(
    "Listing's calculator",
    names.get(listing.calculation_id),
    names.get(calculation_id),
  );
  await audit(ctx, { area: 'prices', subject: listing.sku ?? listing.title, summary });
}
