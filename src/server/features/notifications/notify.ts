import type { WriteContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';
import { queueMail } from '../mail/outgoing.ts';
import { lineRows, orderRow } from '../orders/queries.ts';
import { storeNotice, type Notice } from './commands.ts';

/** Stores a notice, and mails it to the notification addresses if the owner has asked for that. */
export async function notify(ctx: WriteContext, notice: Notice): Promise<void> {
  await storeNotice(ctx, notice);
  const { forward_others, notification_addresses: to } = await loadConfig(ctx);
  if (forward_others && to.length > 0)
    await queueMail(ctx, { to, subject: notice.title, text: notice.text });
}

/** The mail leaves out the buyer, because their data could never be erased from a mailbox. */
export async function forwardOrder(ctx: WriteContext, orderId: number): Promise<void> {
  const { forward_orders, notification_addresses: to } = await loadConfig(ctx);
  if (!forward_orders || to.length === 0) return;
  const { number } = await orderRow(ctx, orderId);
  const lines = (await lineRows(ctx, [orderId])).map(
    ({ quantity, title, sku }) => `${quantity} × ${title}${sku === null ? '' : ` (${sku})`}`,
  );
  await queueMail(ctx, {
    to,
    subject: `New order ${number} from ${ctx.actor.name}`,
    text: lines.join('\n'),
  });
}
