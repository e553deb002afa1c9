import { groupBy, unique } from '../../../domain/collections.ts';
import { OPEN_STATUSES, OrderStatus } from '../../../domain/orders/status.ts';
import { notFound, Refusal } from '../../../domain/refusal.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Link } from '../listings/link.ts';
import { isVirtual, productRow } from '../products/queries.ts';
import { unitCosts } from '../products/unit-costs.ts';
import { lineRows, orderRow, type LineRow } from './queries.ts';
import { releaseLine, settleStock } from './settle.ts';
import { recordEvent, saveOrder } from './transition.ts';

const UNPACKED = OPEN_STATUSES.filter((status) => status !== OrderStatus.Packed);

/** Says which product a line with an unknown SKU meant. Its stock is reserved now, once. */
export async function linkLine(
  ctx: WriteContext,
  orderId: number,
  lineId: number,
  productId: number,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  requirePermission(ctx, 'QuantityEdit');
  const order = await orderRow(ctx, orderId);
  const line = (await lineRows(ctx, [orderId])).find(({ id }) => id === lineId);
  if (!line) throw notFound('order line');
  const product = await productRow(ctx, productId);

  if (line.product_id === productId) return;
  if (line.product_id !== null)
    throw new Refusal('already_linked', 'That line is already linked to another product.');
  await setProduct(ctx, lineId, product);
  await recordEvent(ctx, order, `Linked "${line.title}" to ${product.sku}`);
  await settleLinked(ctx, orderId);
}

/**
 * Links the lines that were sold through these listings before the listings had a product. Those
 * that a wrong link gave another one move over, unless they have been packed or shipped.
 */
export async function linkLinesOfListings(
  ctx: WriteContext,
  links: readonly Link[],
): Promise<void> {
  const orderIds: number[] = [];
  for (const [channelId, own] of groupBy(links, ({ listing }) => listing.channel_id)) {
    const products = new Map(own.map(({ listing, product }) => [listing.locator, product]));
    const lines = await linesToLink(ctx, channelId, [...products.keys()]);
    for (const line of lines) {
      const product = products.get(line.locator ?? '');
      if (!product || product.id === line.product_id) continue;
      if (line.product_id !== null) {
        const order = await saveOrder(ctx, line.order_id, { revision: line.revision + 1 });
        await releaseLine(ctx, order, line.id);
        await recordEvent(
          ctx,
          order,
          `Moved a line to ${product.sku}, as its listing was linked again`,
        );
      }
      await setProduct(ctx, line.id, product);
      orderIds.push(line.order_id);
    }
  }
  for (const orderId of unique(orderIds)) await settleLinked(ctx, orderId);
}

type LineToLink = Pick<LineRow, 'id' | 'order_id' | 'locator' | 'product_id'> & {
  revision: number;
};

/** Two queries, so that each has an index and neither reads all of a channel's orders. */
async function linesToLink(
  ctx: WriteContext,
  channelId: number,
  locators: string[],
): Promise<LineToLink[]> {
  const lines = await inBatches(locators, async (batch) => {
    const sold = ctx.db
      .selectFrom('order_lines')
      .innerJoin('orders', 'orders.id', 'order_lines.order_id')
      .select(['order_lines.id', 'order_id', 'locator', 'product_id', 'revision', 'channel_id'])
      .where('locator', 'in', batch);
    const unlinked = await sold.where('product_id', 'is', null).execute();
    const untouched = await sold
      .where('orders.account_id', '=', ctx.accountId)
      .where('status', 'in', UNPACKED)
      .where((eb) => eb.and({ shipped: 0, is_virtual: 0 }))
      .execute();
    return [...unlinked, ...untouched.filter(({ product_id }) => product_id !== null)];
  });
  return lines.filter(({ channel_id }) => channel_id === channelId);
}

async function setProduct(
  ctx: WriteContext,
  lineId: number,
  product: Row<'products'>,
): Promise<void> {
  const unit_cost = (await unitCosts(ctx, [product]))(product);
  const changes = {
    product_id: product.id,
    unit_cost,
    ...(isVirtual(product) && { is_virtual: 1 as const }),
  };
  await ctx.db.updateTable('order_lines').set(changes).where('id', '=', lineId).execute();
}

/** Goods that have shipped left the shelf then, not now, and a count since has already missed them. */
async function settleLinked(ctx: WriteContext, orderId: number): Promise<void> {
  const order = await saveOrder(ctx, orderId);
  await settleStock(ctx, order, order.shipped_at ?? ctx.at);
}
