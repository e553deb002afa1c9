import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { audit } from '../audit/record.ts';
import { recordCancellation, recordLabel, type LabelRequest } from './labels.ts';
import { markFailed, markWentThrough } from './outcomes.ts';
import { paymentRow, savePayment, type PaymentRow } from './payments.ts';
import { inDollars } from './postage.ts';

export interface Decision {
  happened: boolean;
  /** For a label that was bought, as the provider's own site shows it. */
  trackingNumber?: string;
}

/** A person's word on what only they can see: a payment in doubt, or whether a refund has come. */
export async function decidePayment(
  ctx: WriteContext,
  id: number,
  { happened, trackingNumber }: Decision,
): Promise<void> {
  const payment = await paymentRow(ctx, id);
  if (payment.status === 'pending')
    await savePayment(ctx, payment, { status: happened ? 'done' : 'failed' });
  else if (payment.status !== 'unknown') throw nothingToDecide();
  else if (happened) await takeAsMade(ctx, payment, trackingNumber);
  else await markFailed(ctx, payment, `${ctx.actor.name} found that it did not happen.`);

  const verdict = happened ? 'went through' : 'did not go through';
  const summary = `${payment.description}, ${inDollars(payment.amount)}: ${verdict}`;
  await audit(ctx, { area: 'settings', subject: 'Postage', summary });
}

function nothingToDecide(): Refusal {
  return new Refusal('status_changed', 'This payment no longer waits for a decision.');
}

async function takeAsMade(
  ctx: WriteContext,
  payment: PaymentRow,
  trackingNumber: string | undefined,
): Promise<void> {
  await markWentThrough(ctx, payment);
  if (payment.kind === 'refund') await recordCancellation(ctx, payment);
  if (payment.kind !== 'label' || payment.request === null) return;

  if (!trackingNumber) throw invalidField('trackingNumber', "Give the label's tracking number.");
  const request = fromJson<LabelRequest>(payment.request);
  const label = { ...request.offer, remoteId: null, trackingNumber, labels: [], forms: [] };
  await recordLabel(ctx, payment, request, label);
}

/** Asks the provider once more about a payment in doubt, as after an outage. */
export async function checkAgain(ctx: WriteContext, id: number): Promise<void> {
  const payment = await paymentRow(ctx, id);
  if (payment.status !== 'unknown') throw nothingToDecide();
  await savePayment(ctx, payment, { status: 'sending', check_at: ctx.now });
}
