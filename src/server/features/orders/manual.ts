import { randomUUID } from 'node:crypto';
import { multiplyMoney } from '../../../domain/money.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { ManualOrder } from '../../../domain/wire/order.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { flag, inBatches } from '../../db/columns.ts';
import { loadConfig } from '../accounts/config.ts';
import { manualChannelId } from '../channels/queries.ts';
import { isVirtual, productRows } from '../products/queries.ts';
import { unitCosts } from '../products/unit-costs.ts';
import { supersedeHistory } from '../sales-import/links.ts';
import { buyerColumns } from './buyer-data.ts';
import { holdIfFlagged } from './holds.ts';
import { orderByExternalId } from './queries.ts';
import { settleStock } from './settle.ts';
import { recordStatus, saveOrder } from './transition.ts';

/** A Ready order on the hidden manual channel. A repeated `external_id` gives the first order's id. */
export async function createManualOrder(ctx: WriteContext, input: ManualOrder): Promise<number> {
  requirePermission(ctx, 'OrderView');
  requirePermission(ctx, 'QuantityEdit');
  const channelId = await manualChannelId(ctx);
  const externalId = input.external_id ?? randomUUID();
  const repeated = await orderByExternalId(ctx, channelId, externalId);
  if (repeated) return repeated.id;

  const products = await productRows(
    ctx,
    input.lines.map((line) => line.product_id),
  );
  const costOf = await unitCosts(ctx, [...products.values()]);
  const lines = input.lines.map(
    ({ product_id, quantity, price, total, personalisation }, index) => {
      const product = products.get(product_id);
      if (!product) throw invalidField(`lines.${index}.product_id`, 'That product does not exist.');
      return {
        account_id: ctx.accountId,
        external_id: String(index + 1),
        product_id,
        sku: product.sku,
        title: product.title,
        personalisation: personalisation?.length ? personalisation : null,
        is_virtual: flag(isVirtual(product)),
        price,
        quantity,
        total: total ?? multiplyMoney(price, quantity),
        unit_cost: costOf(product),
        cancelled: 0,
        shipped: 0,
        shipped_in_part: 0,
      };
    },
  );

  const { id } = await ctx.db
    .insertInto('orders')
    .values({
      account_id: ctx.accountId,
      channel_id: channelId,
      external_id: externalId,
      number: externalId,
      portal: 'manual',
      status: OrderStatus.Ready,
      holds_raised: '[]',
      currency: (await loadConfig(ctx)).currency,
      fulfilled_by: 'seller',
      shipping_method: input.shippingMethod,
      pick_up: flag(!input.shippingAddress),
      shipping_paid: input.shippingPaid,
      ship_by: input.shipBy,
      ...(input.giftMessage && { gift: 1, gift_message: input.giftMessage }),
      tracking: '[]',
      created_at: input.created_at ?? ctx.at,
      ...stamp(ctx),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await inBatches(lines, (batch) =>
    ctx.db
      .insertInto('order_lines')
      .values(batch.map((line) => ({ ...line, order_id: id })))
      .execute(),
  );

  const buyer = { address: input.shippingAddress ?? null, email: input.email ?? null };
  const number = input.number ?? input.external_id ?? '';
  const order = await saveOrder(ctx, id, {
    number: number || `M-${id}`,
    ...(await buyerColumns(ctx, buyer)),
  });
  await recordStatus(ctx, id, order.status, ctx.at);
  await settleStock(ctx, order);
  await holdIfFlagged(ctx, order);
  await supersedeHistory(ctx, order);
  ctx.emit({ type: 'order-new', id });
  return id;
}
