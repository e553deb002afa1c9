import { Refusal } from '../../../domain/refusal.ts';
import { addMs } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../../connectors/channel-error.ts';
import { read, systemActor, write, type Actor, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { Finding, PostageClient, TopUp } from '../../postage/provider.ts';
import type { Services } from '../../services.ts';
import { orderRow } from '../orders/queries.ts';
import {
  isStillWanted,
  recordCancellation,
  recordLabel,
  type LabelRequest,
  type RefundRequest,
} from './labels.ts';
import { askAPerson, checkLater, markFailed, markWentThrough } from './outcomes.ts';
import { LEASE_MS, paymentRow, type PaymentRow } from './payments.ts';
import { connectedPostage } from './postage.ts';

/** Stores what a payment has bought. */
type Delivery = (ctx: WriteContext) => Promise<void>;

/** The two calls behind a payment: the one that makes it, and the one that finds out about it. */
interface Errand {
  send: () => Promise<Delivery>;
  find: () => Promise<Finding<Delivery>>;
}

function errand<Result>(
  send: () => Promise<Result>,
  find: () => Promise<Finding<Result>>,
  deliver?: (ctx: WriteContext, result: Result) => Promise<void>,
): Errand {
  const deliveryOf =
    (result: Result): Delivery =>
    async (ctx) =>
      deliver?.(ctx, result);
  return {
    send: async () => deliveryOf(await send()),
    async find() {
      const found = await find();
      return found.outcome === 'happened' ? { ...found, result: deliveryOf(found.result) } : found;
    },
  };
}

function authorOf(payment: PaymentRow): Actor {
  return systemActor(payment.account_id, payment.author);
}

function errandOf(services: Services, client: PostageClient, payment: PaymentRow): Errand {
  if (payment.request === null)
    throw new Refusal('no_postage', "The buyer's data has been erased, so nobody can be asked.");
  const attempt = { key: payment.provider_key, at: payment.created_at };

  switch (payment.kind) {
    case 'label': {
      const request = fromJson<LabelRequest>(payment.request);
      return errand(
        () => client.buy(request, attempt),
        async () => {
          const order = await read(services, authorOf(payment), (ctx) =>
            orderRow(ctx, request.orderId),
          );
          return client.findLabel(request, attempt, isStillWanted(order, request));
        },
        (ctx, bought) => recordLabel(ctx, payment, request, bought),
      );
    }
    case 'funds': {
      const topUp = fromJson<TopUp>(payment.request);
      return errand(
        () => client.addFunds(topUp, attempt),
        () => client.findFunds(topUp, attempt),
      );
    }
    case 'refund': {
      const { remoteId } = fromJson<RefundRequest>(payment.request);
      return errand(
        () => client.cancel(remoteId),
        () => client.cancel(remoteId).then((result) => ({ outcome: 'happened', result })),
        (ctx) => recordCancellation(ctx, payment),
      );
    }
  }
}

/** The provider's word that it happened outranks anything concluded meanwhile, and is taken once. */
function record(
  services: Services,
  payment: PaymentRow,
  found: Finding<Delivery>,
): Promise<PaymentRow> {
  return write(services, authorOf(payment), async (ctx) => {
    const current = await paymentRow(ctx, payment.id);
    if (found.outcome === 'happened') {
      if (current.status === 'done' || current.status === 'pending') return current;
      await markWentThrough(ctx, current);
      await found.result(ctx);
    } else if (current.status === 'sending') {
      const conclude = { never: markFailed, 'too-early': checkLater, unknown: askAPerson };
      await conclude[found.outcome](ctx, current, found.reason);
    }
    return paymentRow(ctx, payment.id);
  });
}

async function findOut(services: Services, payment: PaymentRow): Promise<Finding<Delivery>> {
  try {
    const { account, client } = await connectedPostage(services, payment.account_id);
    // A refund names its label, so asking another account for it can do no harm.
    const same = payment.kind === 'refund' ? 'provider' : 'remote_id';
    if (account[same] !== payment[same])
      return { outcome: 'unknown', reason: 'The postage account has been connected anew since.' };
    return await errandOf(services, client, payment).find();
  } catch (error) {
    if (!(error instanceof ChannelError || error instanceof Refusal)) throw error;
    const outcome = isFault(error, 'unavailable') ? 'too-early' : 'unknown';
    return { outcome, reason: error.message };
  }
}

/** Makes a new payment's call. Nothing else ever does, so it is made at most once. */
export async function carryOut(
  services: Services,
  client: PostageClient,
  payment: PaymentRow,
): Promise<PaymentRow> {
  let found: Finding<Delivery>;
  try {
    found = { outcome: 'happened', result: await errandOf(services, client, payment).send() };
  } catch (error) {
    if (!(error instanceof ChannelError)) throw error;
    const mayHaveHappened = error.fault === 'unavailable' && error.status !== 429;
    found = mayHaveHappened
      ? await findOut(services, payment)
      : { outcome: 'never', reason: error.message };
  }
  return record(services, payment, found);
}

export async function settlePayment(
  services: Services,
  { accountId, paymentId }: JobOf<'postage.settle'>,
): Promise<void> {
  const payment = await read(services, systemActor(accountId), (ctx) => paymentRow(ctx, paymentId));
  if (payment.status === 'sending')
    await record(services, payment, await findOut(services, payment));
}

/** Picks up the payments whose answer was lost, or whose server died. */
export async function queueDuePayments(services: Services): Promise<void> {
  const due = await services.database.db
    .selectFrom('postage_payments')
    .select(['id', 'account_id'])
    .where('check_at', '<=', services.clock().toISOString())
    .execute();

  for (const { id, account_id } of due) {
    await write(services, systemActor(account_id), async (ctx) => {
      await ctx.db
        .updateTable('postage_payments')
        .set({ check_at: addMs(ctx.now, LEASE_MS) })
        .where((eb) => eb.and({ id, status: 'sending' }))
        .execute();
      ctx.enqueue({ name: 'postage.settle', paymentId: id });
    });
  }
}
