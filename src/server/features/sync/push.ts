import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../domain/refusal.ts';
import { earlier } from '../../../domain/time.ts';
import type { Mutation, Receipt } from '../../../domain/wire/sync.ts';
import { write, type Actor, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { runMutation } from './mutations.ts';
import { findReceipts, storeReceipt } from './receipts.ts';

/** Runs mutations in order. Each commits together with its receipt, so each takes effect at most once. */
export async function push(
  services: Services,
  actor: Actor,
  mutations: readonly Mutation[],
): Promise<Receipt[]> {
  const receipts: Receipt[] = [];
  for (const mutation of mutations) {
    receipts.push(await settle(services, actor, mutation));
    await setImmediate();
  }
  return receipts;
}

async function settle(services: Services, actor: Actor, mutation: Mutation): Promise<Receipt> {
  const { id } = mutation;
  const once = (decide: (ctx: WriteContext) => Promise<Receipt>): Promise<Receipt> =>
    write(services, actor, async (ctx) => (await findReceipts(ctx, [id]))[0] ?? decide(ctx));

  try {
    return await once(async (ctx) => {
      await requireSameEpoch(ctx, mutation.epoch);
      await runMutation(
        { ...ctx, at: earlier(mutation.at ?? ctx.now, ctx.now) },
        mutation.name,
        mutation.args,
      );
      return storeReceipt(ctx, { id, outcome: 'applied' });
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The refusal has rolled back whatever the command had begun, so its receipt needs a transaction of its own.
    return once((ctx) =>
      storeReceipt(ctx, { id, outcome: 'rejected', code: error.code, message: error.explanation }),
    );
  }
}

/** After a restore an id may belong to another order or product than the device meant. */
async function requireSameEpoch(ctx: WriteContext, epoch: string | undefined): Promise<void> {
  if (epoch === undefined) return;
  const account = await ctx.db
    .selectFrom('accounts')
    .select('epoch')
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  if (account.epoch === epoch) return;
  throw new Refusal(
    'restored',
    'The server was restored from a backup after this change was made.',
  );
}
