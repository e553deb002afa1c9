import { invalidField, notFound, Refusal } from '../../../domain/refusal.ts';
import {
  lineProducts,
  MAX_LINES,
  type LineChanges,
  type LineProducts,
  type NewLine,
  type PurchaseLine,
  type PurchaseOrder,
} from '../../../domain/wire/purchasing.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { productRows } from '../products/queries.ts';
import { orderChanged } from './incoming.ts';
import { loadLine, loadPurchaseOrder } from './queries.ts';

export async function addLine(ctx: WriteContext, orderId: number, line: NewLine): Promise<number> {
  requirePermission(ctx, 'PurchaseEdit');
  const order = await loadPurchaseOrder(ctx, orderId);
  requireOpen(order);
  if (order.lines.length >= MAX_LINES) {
    throw invalidField('lines', `A purchase order holds at most ${MAX_LINES} lines.`);
  }
  const id = await insertLine(ctx, orderId, line);
  await orderChanged(ctx, orderId, [line]);
  return id;
}

/** Writes the line alone. `path` leads the names of faulty fields. */
export async function insertLine(
  ctx: WriteContext,
  orderId: number,
  { products = [], code = '', ...line }: NewLine,
  path = '',
): Promise<number> {
  if (line.unit_cost !== undefined) requirePermission(ctx, 'CostEdit');
  const { id } = await ctx.db
    .insertInto('purchase_lines')
    .values({ ...line, code, account_id: ctx.accountId, purchase_order_id: orderId })
    .returning('id')
    .executeTakeFirstOrThrow();
  await storeProducts(ctx, id, products, path);
  return id;
}

export async function updateLine(
  ctx: WriteContext,
  lineId: number,
  { products, ...fields }: LineChanges,
): Promise<void> {
  requirePermission(ctx, 'PurchaseEdit');
  if (fields.unit_cost !== undefined) requirePermission(ctx, 'CostEdit');
  const { purchaseOrder, line } = await loadLine(ctx, lineId);
  requireOpen(purchaseOrder);

  if (Object.keys(fields).length > 0) {
    await ctx.db.updateTable('purchase_lines').set(fields).where('id', '=', lineId).execute();
  }
  if (products) {
    requireNothingReceived(line, 'its products cannot change');
    await storeProducts(ctx, lineId, products);
  }
  await orderChanged(ctx, purchaseOrder.id, [line, { products }]);
}

/** Returns the id of the order that the line was on. */
export async function deleteLine(ctx: WriteContext, lineId: number): Promise<number> {
  requirePermission(ctx, 'PurchaseEdit');
  const { purchaseOrder, line } = await loadLine(ctx, lineId);
  requireOpen(purchaseOrder);
  requireNothingReceived(line, 'it cannot be removed');
  await ctx.db.deleteFrom('purchase_lines').where('id', '=', lineId).execute();
  await orderChanged(ctx, purchaseOrder.id, [line]);
  return purchaseOrder.id;
}

/** Adds products to a line. One that is on it already takes the new quantity. */
export async function linkProducts(
  ctx: WriteContext,
  lineId: number,
  added: LineProducts,
): Promise<void> {
  const { line } = await loadLine(ctx, lineId);
  const kept = contentsOf(line).filter(
    (old) => !added.some(({ product_id }) => product_id === old.product_id),
  );
  await updateLine(ctx, lineId, {
    products: parseInput(lineProducts, [...added, ...kept], 'products'),
  });
}

/** A null quantity takes the product off the line. */
export async function changeLineProduct(
  ctx: WriteContext,
  lineId: number,
  productId: number,
  quantity: number | null,
): Promise<void> {
  const contents = contentsOf((await loadLine(ctx, lineId)).line);
  if (!contents.some(({ product_id }) => product_id === productId)) throw notFound('line product');
  const products = contents.flatMap((content) => {
    if (content.product_id !== productId) return content;
    return quantity === null ? [] : { ...content, quantity };
  });
  await updateLine(ctx, lineId, { products });
}

function contentsOf(line: PurchaseLine): LineProducts {
  return line.products.map(({ product_id, quantity }) => ({ product_id, quantity }));
}

async function storeProducts(
  ctx: WriteContext,
  lineId: number,
  products: LineProducts,
  path = '',
): Promise<void> {
  const ids = products.map(({ product_id }) => product_id);
  const known = await productRows(ctx, ids);
  ids.forEach((id, index) => {
    const [field, product] = [`${path}products.${index}.product_id`, known.get(id)];
    if (!product) throw invalidField(field, 'That product does not exist.');
    if (ids.indexOf(id) !== index) throw invalidField(field, 'That product is listed twice.');
    if (product.is_pack === 1) {
      throw invalidField(
        field,
        `${product.sku} is a pack and holds no stock. Order its components.`,
      );
    }
  });

  await ctx.db.deleteFrom('purchase_line_products').where('line_id', '=', lineId).execute();
  const rows = products.map((each) => ({ ...each, account_id: ctx.accountId, line_id: lineId }));
  if (rows.length > 0) await ctx.db.insertInto('purchase_line_products').values(rows).execute();
}

function requireOpen({ completed_on, po_number }: PurchaseOrder): void {
  if (completed_on === null) return;
  throw new Refusal('status_changed', `${po_number} has been completed, so its lines are fixed.`);
}

function requireNothingReceived(line: PurchaseLine, consequence: string): void {
  if (line.received === 0) return;
  throw new Refusal('in_use', `Some of ${line.name} has been received, so ${consequence}.`);
}
