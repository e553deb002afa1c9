import { groupBy, sumOf } from '../../../domain/collections.ts';
import { refusalOf, withDelivery } from '../../../domain/purchasing/delivery.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { ParsedArgs } from '../../../domain/wire/mutations.ts';
import { MAX_UNITS } from '../../../domain/wire/scalars.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { productRow } from '../products/queries.ts';
import { requireOwnStock } from '../stock/commands.ts';
import { postMovements, type Movement } from '../stock/ledger.ts';
import { orderChanged } from './incoming.ts';
import { loadPurchaseOrder } from './queries.ts';

/** Books a delivery whole or not at all. */
export async function receiveDelivery(
  ctx: WriteContext,
  { purchaseOrderId, ...delivery }: ParsedArgs<'purchaseOrder.receive'>,
): Promise<void> {
  requirePermission(ctx, 'PurchaseView');
  requirePermission(ctx, 'QuantityEdit');
  const order = await loadPurchaseOrder(ctx, purchaseOrderId);
  const refusal = refusalOf(order, delivery);
  if (refusal) throw refusal;

  const arrived = new Map(delivery.lines.map(({ lineId, quantity }) => [lineId, quantity]));
  const lines = withDelivery(order, delivery, ctx.at).lines.filter(({ id }) => arrived.has(id));
  for (const { id, received, products } of lines) {
    await ctx.db.updateTable('purchase_lines').set({ received }).where('id', '=', id).execute();
    await ctx.db
      .updateTable('purchase_line_products')
      .set({ applied_at: products[0]?.applied_at ?? null })
      .where('line_id', '=', id)
      .execute();
  }

  const pieces = lines.flatMap(({ id, products }) =>
    products.map(({ product_id, quantity }) => ({
      product_id,
      units: quantity * (arrived.get(id) ?? 0),
    })),
  );
  const movements: Movement[] = [];
  for (const [productId, own] of groupBy(pieces, ({ product_id }) => product_id)) {
    const onHand = sumOf(own, ({ units }) => units);
    const product = await productRow(ctx, productId);
    requireOwnStock(product);
    if (Math.abs(product.on_hand + onHand) > MAX_UNITS) {
      throw invalidField('lines', `Stock of ${product.sku} cannot go beyond ${MAX_UNITS} units.`);
    }
    const reason = `${onHand < 0 ? 'Taken back' : 'Received'} on ${order.po_number}`;
    movements.push({ productId, kind: 'receipt', change: { onHand }, reason, purchaseOrderId });
  }
  await postMovements(ctx, movements);
  await orderChanged(ctx, order.id, lines);
}
