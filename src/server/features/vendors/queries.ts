import { notFound } from '../../../domain/refusal.ts';
import type { Vendor } from '../../../domain/wire/purchasing.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

const SHOWN_COLUMNS = [
  'id',
  'version',
  'name',
  'contact',
  'website',
  'email',
  'phone',
  'fax',
  'address',
  'lead_time',
  'notes',
  'created_at',
  'updated_at',
] as const;

/** These vendors, or without ids all of the account's. */
export function loadVendors(ctx: ReadContext, ids?: readonly number[]): Promise<Vendor[]> {
  const all = ctx.db
    .selectFrom('vendors')
    .select(SHOWN_COLUMNS)
    .where('account_id', '=', ctx.accountId)
    .orderBy('id');
  return ids ? inBatches(ids, (batch) => all.where('id', 'in', batch).execute()) : all.execute();
}

export async function loadVendor(ctx: ReadContext, id: number): Promise<Vendor> {
  const [vendor] = await loadVendors(ctx, [id]);
  if (!vendor) throw notFound('vendor');
  return vendor;
}

export async function productIdsOfVendor(
  ctx: ReadContext,
  vendorId: number,
  page: { afterId: number; size: number },
): Promise<number[]> {
  await loadVendor(ctx, vendorId);
  const rows = await ctx.db
    .selectFrom('products')
    .select('id')
    .where('vendor_id', '=', vendorId)
    .where('id', '>', page.afterId)
    .orderBy('id')
    .limit(page.size)
    .execute();
  return rows.map(({ id }) => id);
}
