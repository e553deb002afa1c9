import { randomUUID } from 'node:crypto';
import { multiplyMoney } from '../../../domain/money.ts';
import { OPEN_STATUSES, OrderStatus } from '../../../domain/orders/status.ts';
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

/**
 * An order on the hidden manual channel: Ready, or Virtual if it has nothing to ship. A repeated
 * `external_id` gives the first order's id.
 */
export async function createManualOrder(ctx: WriteContext, input: ManualOrder): Promise<number> {
  requirePermission(ctx, 'OrderView');
  requirePermission(ctx, 'QuantityEdit');
  const channelId = await manualChannelId(ctx);
  const externalId = input.external_id ?? randomUUID();
  const repeated = await orderByExternalId(ctx, channelId, externalId);
  if (repeated) return repeated.id;
  if (input.number) await requireFreeNumber(ctx, channelId, input.number);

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

  const hasGoods = lines.some((line) => line.is_virtual === 0);
  const pickUp = hasGoods && (input.pickUp ?? !input.shippingAddress);
  if (hasGoods && !pickUp && !input.shippingAddress)
    throw invalidField('shippingAddress', 'Give an address, or make it a pick-up.');

  const { id } = await ctx.db
    .insertInto('orders')
    .values({
      account_id: ctx.accountId,
      channel_id: channelId,
      external_id: externalId,
      number: externalId,
      portal: 'manual',
      status: hasGoods ? OrderStatus.Ready : OrderStatus.Virtual,
      closed_at: hasGoods ? null : ctx.at,
      holds_raised: '[]',
      currency: (await loadConfig(ctx)).currency,
      fulfilled_by: 'seller',
      shipping_method: input.shippingMethod,
      pick_up: flag(pickUp),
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

/** The packing station finds an order by its number, whatever its case and with or without a #. */
async function requireFreeNumber(
  ctx: WriteContext,
  manualChannel: number,
  number: string,
): Promise<void> {
  const bare = number.replace(/^#/, '');
  if (/^M-\d+$/i.test(bare))
    throw invalidField(
      'number',
      'Numbers such as M-12 are given automatically. Leave this empty, or choose another.',
    );

  const alike = ctx.db
    .selectFrom('orders')
    .select('number')
    .where((eb) =>
      eb(
        eb.fn('lower', ['number']),
        'in',
        [bare, `#${bare}`].map((each) => eb.fn('lower', [eb.val(each)])),
      ),
    );
  // Numbers have no index, so years of the channels' closed orders are left unread.
  const holder =
    (await alike.where('channel_id', '=', manualChannel).executeTakeFirst()) ??
    (await alike
      .where('account_id', '=', ctx.accountId)
      .where('status', 'in', OPEN_STATUSES)
      .executeTakeFirst());
  if (holder) throw invalidField('number', `Another order has the number ${holder.number}.`);
}
