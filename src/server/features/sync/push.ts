import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../domain/refusal.ts';
import { earlier } from '../../../domain/time.ts';
import type { Mutation, Receipt } from '../../../domain/wire/sync.ts';
import { write, type Actor, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { findReceipts, storeReceipt } from './receipts.ts';

type Runner = (ctx: WriteContext, mutation: Mutation) => Promise<void>;

/** Runs mutations in order. Each commits together with its receipt, so each takes effect at most once. */
export async function push(
  services: Services,
  actor: Actor,
  mutations: readonly Mutation[],
  run: Runner,
): Promise<Receipt[]> {
  const receipts: Receipt[] = [];
  for (const mutation of mutations) {
    receipts.push(await settle(services, actor, mutation, run));
    await setImmediate();
  }
  return receipts;
}

async function settle(
  services: Services,
  actor: Actor,
  mutation: Mutation,
  run: Runner,
): Promise<Receipt> {
  const { id } = mutation;
  const once = (decide: (ctx: WriteContext) => Promise<Receipt>): Promise<Receipt> =>
    write(services, actor, async (ctx) => (await findReceipts(ctx, [id]))[0] ?? decide(ctx));

  try {
    return await once(async (ctx) => {
      await run({ ...ctx, at: earlier(mutation.at ?? ctx.now, ctx.now) }, mutation);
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
