import { sumOf } from '../../../domain/collections.ts';
import { dayIn, startOfDay } from '../../../domain/days.ts';
import type { Mills } from '../../../domain/money.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { AutoBuyRule } from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import { read, systemActor, write, type Actor, type ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import { notify } from '../notifications/notify.ts';
import {
  beginPayment,
  paymentByKey,
  paymentsOf,
  requireWentThrough,
  UNSETTLED,
  type PaymentRow,
} from './payments.ts';
import { inDollars, openPostage, type Postage } from './postage.ts';
import { carryOut } from './settle.ts';

/** Only one top-up is ever unsettled, so it is the last. */
function lastTopUp(ctx: ReadContext): Promise<PaymentRow | undefined> {
  return paymentsOf(ctx).where('kind', '=', 'funds').orderBy('id', 'desc').executeTakeFirst();
}

function isUnsettled(payment: PaymentRow | undefined): boolean {
  return payment !== undefined && UNSETTLED.includes(payment.status);
}

/** Two people who see a low balance, or a script without a key, would otherwise both fill it. */
function refuseIfRepeat(ctx: ReadContext, last: PaymentRow | undefined, amount: Mills): void {
  if (isUnsettled(last))
    throw new Refusal(
      'payment_unsettled',
      'An earlier top-up is not settled yet, so nothing was added. See the statement.',
    );
  if (last?.status !== 'done' || last.amount !== amount) return;
  if (last.created_at > addMs(ctx.now, -MINUTE_MS))
    throw new Refusal(
      'payment_repeated',
      `${last.author} has just added ${inDollars(amount)}. To add as much again, wait a minute.`,
    );
}

export async function addFunds(
  services: Services,
  actor: Actor,
  { amount, key }: { amount: Mills; key?: string },
): Promise<void> {
  const { account, client } = await openPostage(services, actor.accountId);
  const balanceBefore = await explained(client.balance);

  const { payment, isNew } = await write(services, actor, async (ctx) => {
    const earlier = key === undefined ? undefined : await paymentByKey(ctx, key);
    if (earlier && (earlier.kind !== 'funds' || earlier.amount !== amount))
      throw invalidField('key', 'This key has been used for another payment.');
    if (earlier) return { payment: earlier, isNew: false };

    refuseIfRepeat(ctx, await lastTopUp(ctx), amount);
    const request = { amount, balanceBefore };
    const intent = { kind: 'funds', key, amount, description: 'Funds added', request } as const;
    return { payment: await beginPayment(ctx, account, intent), isNew: true };
  });
  requireWentThrough(isNew ? await carryOut(services, client, payment) : payment);
}

/** Refused top-ups count too, so that a declined card is not tried again for every label. */
async function roomToday(ctx: ReadContext, { dailyCeiling }: AutoBuyRule): Promise<number> {
  const { timezone } = await loadConfig(ctx);
  const today = await paymentsOf(ctx)
    .where('created_at', '>=', startOfDay(dayIn(timezone, ctx.now), timezone))
    .where('is_automatic', '=', 1)
    .execute();
  return dailyCeiling - sumOf(today, ({ amount }) => amount);
}

function ruleOf({ account }: Postage): AutoBuyRule | undefined {
  return account.auto_buy === null ? undefined : fromJson<AutoBuyRule>(account.auto_buy);
}

/** The most that auto-buy may still add today, in whole top-ups. */
async function autoBuyAllowance(ctx: ReadContext, rule: AutoBuyRule | undefined): Promise<number> {
  if (!rule) return 0;
  return Math.max(0, Math.floor((await roomToday(ctx, rule)) / rule.amount)) * rule.amount;
}

function tooLittle(balance: number, cost: Mills, rule: AutoBuyRule | undefined): Refusal {
  const missing = inDollars(cost - balance);
  const why = rule ? ' Auto-buy cannot make that up now.' : '';
  return new Refusal(
    'too_little_postage',
    `This costs ${inDollars(cost)} and the postage balance is ${inDollars(balance)}, so ${missing} is missing.${why} Add funds first.`,
  );
}

/** For a batch: refuses a total that not even auto-buy would cover. Spends nothing. */
export async function requireAffordable(
  services: Services,
  postage: Postage,
  total: Mills,
): Promise<void> {
  const rule = ruleOf(postage);
  const balance = await explained(postage.client.balance);
  const allowance = await read(services, systemActor(postage.account.account_id), (ctx) =>
    autoBuyAllowance(ctx, rule),
  );
  if (balance + allowance < total) throw tooLittle(balance, total, rule);
}

/**
 * Makes sure that the balance covers a label, topping it up first where auto-buy says so. A repeated
 * click would see the balance that the first has lowered, so `requireWanted` runs before any top-up.
 */
export async function coverCost(
  services: Services,
  postage: Postage,
  cost: Mills,
  requireWanted: (ctx: ReadContext) => Promise<unknown>,
): Promise<void> {
  const { account, client } = postage;
  const actor = systemActor(account.account_id, 'Auto-buy');
  const rule = ruleOf(postage);
  const lastSeen = await read(services, actor, lastTopUp);
  const balance = await explained(client.balance);
  const isLow = rule !== undefined && balance - cost < rule.threshold && !isUnsettled(lastSeen);

  const topUp =
    isLow &&
    (await write(services, actor, async (ctx) => {
      await requireWanted(ctx);
      // A top-up since the balance was read makes that balance stale.
      if ((await lastTopUp(ctx))?.id !== lastSeen?.id) return undefined;
      const needed = Math.max(1, Math.ceil((cost - balance) / rule.amount));
      const amount = (needed * rule.amount) as Mills;
      if (amount > (await roomToday(ctx, rule))) return undefined;
      const request = { amount, balanceBefore: balance };
      const intent = { kind: 'funds', amount, description: 'Funds added', request } as const;
      return beginPayment(ctx, account, { ...intent, is_automatic: 1 });
    }));
  if (topUp) await warnIfRefused(services, actor, await carryOut(services, client, topUp));

  if (balance >= cost) return;
  const balanceNow = rule ? await explained(client.balance) : balance;
  if (balanceNow < cost) throw tooLittle(balanceNow, cost, rule);
}

async function warnIfRefused(services: Services, actor: Actor, topUp: PaymentRow): Promise<void> {
  if (topUp.status !== 'failed') return;
  await write(services, actor, (ctx) =>
    notify(ctx, {
      type: 'warning',
      title: 'Auto-buy could not add postage',
      text: topUp.message ?? '',
      link: { path: '/account/shipping/stamps', label: 'Open Postage' },
      audience: 'ShippingConfig',
    }),
  );
}
