import { addDays, dayIn, lengthOf, type Day } from '../../../domain/days.ts';
import { outstanding } from '../../../domain/purchasing/delivery.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type {
  NewPurchaseOrder,
  PurchaseOrder,
  PurchaseOrderChanges,
  Vendor,
} from '../../../domain/wire/purchasing.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import { loadConfig } from '../accounts/config.ts';
import { productRows } from '../products/queries.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { loadVendors } from '../vendors/queries.ts';
import { orderChanged, refreshIncoming } from './incoming.ts';
import { insertLine } from './line-commands.ts';
import { loadPurchaseOrder, purchaseOrderIds } from './queries.ts';

const FIRST_NUMBER = 1001;

/** Unless they are given, it gets the next number, today's date, and the vendor's lead time. */
export async function createPurchaseOrder(
  ctx: WriteContext,
  order: NewPurchaseOrder,
): Promise<number> {
  requirePermission(ctx, 'PurchaseCreate');
  const { lead_time } = await chosenVendor(ctx, order.vendor_id);
  if (order.po_number !== undefined) await requireFreeNumber(ctx, order.po_number);
  const ordered_on = order.ordered_on ?? (await today(ctx));
  const { expected_on = lead_time > 0 ? addDays(ordered_on, lead_time) : null, lines = [] } = order;
  requireDatesInOrder({ ordered_on, expected_on });

  const { id } = await ctx.db
    .insertInto('purchase_orders')
    .values({
      account_id: ctx.accountId,
      vendor_id: order.vendor_id,
      po_number: order.po_number ?? (await nextNumber(ctx)),
      ordered_on,
      expected_on,
      notes: order.notes ?? '',
      draft: flag(order.draft ?? false),
      created_at: ctx.at,
      ...stamp(ctx),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  for (const [index, line] of lines.entries()) await insertLine(ctx, id, line, `lines.${index}.`);
  await refreshIncoming(ctx, lines);
  return id;
}

export async function updatePurchaseOrder(
  ctx: WriteContext,
  id: number,
  changes: PurchaseOrderChanges,
): Promise<void> {
  requirePermission(ctx, 'PurchaseEdit');
  const order = await loadPurchaseOrder(ctx, id);
  if (changes.vendor_id !== undefined) await chosenVendor(ctx, changes.vendor_id);
  if (changes.po_number !== undefined && changes.po_number !== order.po_number) {
    await requireFreeNumber(ctx, changes.po_number);
  }
  const { draft = order.draft, ...fields } = changes;
  const dates = order.draft && !draft ? await datesIfPlacedNow(ctx, order) : {};
  requireDatesInOrder({ ...order, ...dates, ...fields });
  await ctx.db
    .updateTable('purchase_orders')
    .set({ ...dates, ...fields, draft: flag(draft), ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
}

/** The delivery moves by as many days as the draft has waited. */
async function datesIfPlacedNow(
  ctx: WriteContext,
  { ordered_on, expected_on }: PurchaseOrder,
): Promise<PurchaseOrderChanges> {
  const end = await today(ctx);
  const waited = lengthOf({ start: ordered_on, end }) - 1;
  return { ordered_on: end, expected_on: expected_on && addDays(expected_on, waited) };
}

/** Closes the order. What has not arrived is no longer incoming, and no stock moves. */
export async function completePurchaseOrder(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'PurchaseEdit');
  const order = await loadPurchaseOrder(ctx, id);
  if (order.completed_on !== null) return;
  const completed_on = await today(ctx);
  await ctx.db.updateTable('purchase_orders').set({ completed_on }).where('id', '=', id).execute();
  await orderChanged(ctx, id, order.lines);
}

/** What has not arrived is incoming again, and no stock moves. */
export async function reopenPurchaseOrder(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'PurchaseEdit');
  const order = await loadPurchaseOrder(ctx, id);
  if (order.completed_on === null) return;
  const awaited = order.lines
    .filter((line) => outstanding(line) > 0)
    .flatMap(({ products }) => products.map(({ product_id }) => product_id));
  const pack = [...(await productRows(ctx, awaited)).values()].find(({ is_pack }) => is_pack === 1);
  if (pack) {
    const message = `${pack.sku} has become a pack since, so it cannot be on order. Make a new order for what is missing.`;
    throw new Refusal('pack_has_no_stock', message);
  }
  await ctx.db
    .updateTable('purchase_orders')
    .set({ completed_on: null })
    .where('id', '=', id)
    .execute();
  await orderChanged(ctx, id, order.lines);
}

export async function deletePurchaseOrder(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'PurchaseDelete');
  const order = await loadPurchaseOrder(ctx, id);
  const movement = await ctx.db
    .selectFrom('stock_movements')
    .select('id')
    .where('purchase_order_id', '=', id)
    .limit(1)
    .executeTakeFirst();
  if (movement) {
    const message = `${order.po_number} is in the stock ledger, so it cannot be deleted. Complete it instead.`;
    throw new Refusal('in_use', message);
  }
  await ctx.db.deleteFrom('purchase_orders').where('id', '=', id).execute();
  await recordDeletion(ctx, 'purchaseOrders', id);
  await refreshIncoming(ctx, order.lines);
}

async function today(ctx: WriteContext): Promise<Day> {
  return dayIn((await loadConfig(ctx)).timezone, ctx.at);
}

async function chosenVendor(ctx: WriteContext, id: number): Promise<Vendor> {
  const [vendor] = await loadVendors(ctx, [id]);
  if (!vendor) throw invalidField('vendor_id', 'That vendor does not exist.');
  return vendor;
}

function requireDatesInOrder(dates: { ordered_on: Day; expected_on: Day | null }): void {
  if (dates.expected_on === null || dates.expected_on >= dates.ordered_on) return;
  throw invalidField('expected_on', 'The delivery cannot be expected before the order date.');
}

async function isTaken(ctx: WriteContext, number: string): Promise<boolean> {
  const holder = await ctx.db
    .selectFrom('purchase_orders')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .where('po_number', '=', number)
    .executeTakeFirst();
  return holder !== undefined;
}

async function requireFreeNumber(ctx: WriteContext, number: string): Promise<void> {
  if (await isTaken(ctx, number)) {
    throw invalidField('po_number', `Another purchase order has the number ${number}.`);
  }
}

async function nextNumber(ctx: WriteContext): Promise<string> {
  let serial = FIRST_NUMBER + (await purchaseOrderIds(ctx)).length;
  while (await isTaken(ctx, `PO-${serial}`)) serial += 1;
  return `PO-${serial}`;
}
