import { groupBy } from '../../../domain/collections.ts';
import { formatOptionalMoney } from '../../../domain/money.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { PurchaseLine, PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { can, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

export async function purchaseOrderIds(ctx: ReadContext): Promise<number[]> {
  const rows = await ctx.db
    .selectFrom('purchase_orders')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
  return rows.map(({ id }) => id);
}

export async function loadPurchaseOrder(ctx: ReadContext, id: number): Promise<PurchaseOrder> {
  const [order] = await loadPurchaseOrders(ctx, [id]);
  if (!order) throw notFound('purchase order');
  return order;
}

/** Purchase orders as the API and the mirror show them, without costs for who may not see those. */
export function loadPurchaseOrders(
  ctx: ReadContext,
  ids: readonly number[],
): Promise<PurchaseOrder[]> {
  return inBatches(ids, async (batch) => {
    const orders = await ctx.db
      .selectFrom('purchase_orders as o')
      .innerJoin('vendors', 'vendors.id', 'o.vendor_id')
      .select(['o.id', 'o.version', 'vendor_id', 'vendors.name as vendor_name', 'po_number'])
      .select([
        'ordered_on',
        'expected_on',
        'completed_on',
        'draft',
        'o.notes',
        'o.created_at',
        'o.updated_at',
      ])
      .where('o.id', 'in', batch)
      .where('o.account_id', '=', ctx.accountId)
      .orderBy('o.id')
      .execute();
    const lines = await ctx.db
      .selectFrom('purchase_lines')
      .selectAll()
      .where('purchase_order_id', 'in', batch)
      .orderBy('id')
      .execute();
    const products = await inBatches(
      lines.map(({ id }) => id),
      (lineIds) =>
        ctx.db
          .selectFrom('purchase_line_products')
          .selectAll()
          .where('line_id', 'in', lineIds)
          .orderBy('id')
          .execute(),
    );
    const linesOf = groupBy(lines, (line) => line.purchase_order_id);
    const productsOf = groupBy(products, (product) => product.line_id);

    return orders.map((order) => ({
      ...order,
      draft: order.draft === 1,
      lines: (linesOf.get(order.id) ?? []).map(
        ({ id, name, code, quantity, received, unit_cost }) => ({
          id,
          name,
          code,
          quantity,
          received,
          unit_cost: can(ctx, 'CostView') ? formatOptionalMoney(unit_cost) : undefined,
          products: (productsOf.get(id) ?? []).map(({ product_id, quantity, applied_at }) => ({
            product_id,
            quantity,
            applied_at,
          })),
        }),
      ),
    }));
  });
}

export interface LineOnOrder {
  purchaseOrder: PurchaseOrder;
  line: PurchaseLine;
}

export async function loadLine(ctx: ReadContext, lineId: number): Promise<LineOnOrder> {
  const row = await ctx.db
    .selectFrom('purchase_lines')
    .select('purchase_order_id')
    .where('id', '=', lineId)
    .executeTakeFirst();
  const [purchaseOrder] = await loadPurchaseOrders(ctx, row ? [row.purchase_order_id] : []);
  const line = purchaseOrder?.lines.find(({ id }) => id === lineId);
  if (!purchaseOrder || !line) throw notFound('purchase order line');
  return { purchaseOrder, line };
}
