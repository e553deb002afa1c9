import { backoffMs } from '../../../domain/backoff.ts';
import { addMs, MINUTE_MS, SECOND_MS } from '../../../domain/time.ts';
import type { WriteContext } from '../../context.ts';
import { providerFor } from '../../postage/registry.ts';
import { notify } from '../notifications/notify.ts';
import { savePayment, type PaymentRow } from './payments.ts';
import { inDollars } from './postage.ts';

const CHECK_RANGE = { firstMs: 5 * SECOND_MS, longestMs: 5 * MINUTE_MS };
/** About half an hour's worth. */
const MAX_CHECKS = 12;

const ENDED = { request: null, check_at: null };

export function markWentThrough(ctx: WriteContext, payment: PaymentRow): Promise<void> {
  const status = payment.kind === 'refund' ? 'pending' : 'done';
  return savePayment(ctx, payment, { ...ENDED, status, message: null });
}

/** Nothing was charged, so the same thing may be asked for again. */
export async function markFailed(
  ctx: WriteContext,
  payment: PaymentRow,
  message: string,
): Promise<void> {
  await savePayment(ctx, payment, { ...ENDED, status: 'failed', key: null, message });
  await ctx.db
    .updateTable('shipping_labels')
    .set({ refund_id: null })
    .where('order_id', '=', payment.order_id)
    .where('refund_id', '=', payment.id)
    .execute();
}

export async function askAPerson(
  ctx: WriteContext,
  payment: PaymentRow,
  message: string,
): Promise<void> {
  await savePayment(ctx, payment, { status: 'unknown', check_at: null, message });
  await notify(ctx, {
    type: 'danger',
    title: 'A postage payment needs you',
    text: `It is not known what ${providerFor(payment.provider).name} did with this: ${payment.description}, ${inDollars(payment.amount)}. Nothing will be tried again until you say.`,
    link: { path: '/account/shipping/stamps', label: 'Open Postage' },
    audience: 'ShippingConfig',
  });
}

export function checkLater(ctx: WriteContext, payment: PaymentRow, message: string): Promise<void> {
  const checks = payment.checks + 1;
  if (checks > MAX_CHECKS) return askAPerson(ctx, payment, message);
  const check_at = addMs(ctx.now, backoffMs(checks, CHECK_RANGE, 1));
  return savePayment(ctx, payment, { checks, check_at, message });
}
