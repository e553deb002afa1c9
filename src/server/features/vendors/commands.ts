import { Refusal } from '../../../domain/refusal.ts';
import type { NewVendor, VendorChanges } from '../../../domain/wire/purchasing.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { loadVendor } from './queries.ts';

const BLANK = { contact: '', website: '', email: '', phone: '', fax: '', address: '', notes: '' };

export async function createVendor(ctx: WriteContext, vendor: NewVendor): Promise<number> {
  requirePermission(ctx, 'VendorCreate');
  const { id } = await ctx.db
    .insertInto('vendors')
    .values({ ...BLANK, ...vendor, account_id: ctx.accountId, created_at: ctx.now, ...stamp(ctx) })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function updateVendor(
  ctx: WriteContext,
  id: number,
  changes: VendorChanges,
): Promise<void> {
  requirePermission(ctx, 'VendorEdit');
  const { name } = await loadVendor(ctx, id);
  await ctx.db
    .updateTable('vendors')
    .set({ ...changes, ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
  if (changes.name === undefined || changes.name === name) return;
  // A purchase order carries its vendor's name to devices.
  await ctx.db
    .updateTable('purchase_orders')
    .set({ version: ctx.version })
    .where('vendor_id', '=', id)
    .execute();
}

/** Products that preferred the vendor are left without one. They keep their cost. */
export async function deleteVendor(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'VendorDelete');
  const { name } = await loadVendor(ctx, id);
  const order = await ctx.db
    .selectFrom('purchase_orders')
    .select('id')
    .where('vendor_id', '=', id)
    .limit(1)
    .executeTakeFirst();
  if (order) throw new Refusal('in_use', `${name} has purchase orders, so it cannot be deleted.`);

  await ctx.db
    .updateTable('products')
    .set({ vendor_id: null, vendor_code: '', ...stamp(ctx) })
    .where('vendor_id', '=', id)
    .execute();
  await ctx.db.deleteFrom('vendors').where('id', '=', id).execute();
  await recordDeletion(ctx, 'vendors', id);
}
