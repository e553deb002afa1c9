import { unique } from '../../../domain/collections.ts';
import { sumMoney, type Mills } from '../../../domain/money.ts';
import type { OrderStatus } from '../../../domain/orders/status.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { systemActor, write, type Actor, type WriteContext } from '../../context.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { markOne } from '../packing/slips.ts';
import { createTask, saveTask } from '../tasks/commands.ts';
import { loadTask, showTask } from '../tasks/queries.ts';
import { runTask } from '../tasks/run.ts';
import { requireAffordable } from './funds.ts';
import { liveLabels } from './labels.ts';
import { inDollars, openPostage } from './postage.ts';
import { buyLabel } from './purchase.ts';
import { quotesByKey, rateExpired } from './quotes.ts';

/** Begins buying one label for each of several orders, at the total that the person was shown. */
export async function startBatch(
  services: Services,
  actor: Actor,
  { rateIds, total }: { rateIds: string[]; total: Mills },
): Promise<Task> {
  await requireAffordable(services, await openPostage(services, actor.accountId), total);

  return write(services, actor, async (ctx) => {
    const quotes = await quotesByKey(ctx, rateIds);
    const running = quotes.find(({ task_id }) => task_id !== null)?.task_id;
    if (running) return loadTask(ctx, running);
    if (quotes.length < rateIds.length) throw rateExpired();
    if (unique(quotes.map(({ order_id }) => order_id)).length < quotes.length)
      throw invalidField('rateIds', 'Give one rate for each order.');
    const sum = sumMoney(quotes.map(({ cost }) => cost));
    if (sum !== total) throw invalidField('total', `These rates come to ${inDollars(sum)}.`);

    const task = await createTask(ctx, 'labels');
    await saveTask(ctx, task.id, { total: quotes.length });
    const chosen = ctx.db.updateTable('shipping_quotes').where('key', 'in', rateIds);
    await chosen.set({ task_id: task.id }).execute();
    ctx.enqueue({ name: 'labels.buy', taskId: task.id, author: actor.name });
    return { ...task, total: quotes.length };
  });
}

/** Each order succeeds or fails alone. A problem's `row` is its order's id. */
export function runLabelBatch(
  services: Services,
  job: JobOf<'labels.buy'>,
  run: JobRun,
): Promise<void> {
  const { taskId } = job;
  const actor = systemActor(job.accountId, job.author);

  return runTask(services, job, run, async (task) => {
    const { problems, total } = showTask(task);
    const quotes = await services.database.db
      .selectFrom('shipping_quotes')
      .select(['id', 'key', 'order_id'])
      .where('task_id', '=', taskId)
      .orderBy('order_id')
      .execute();
    let done = (total ?? 0) - quotes.length;

    for (const { id, key, order_id } of quotes) {
      run.signal.throwIfAborted();
      try {
        await buyLabel(services, actor, { orderId: order_id, rateId: key, parcel: 1 });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push({ row: order_id, message: error.explanation });
      }
      // A purchase is never interrupted, so another server may have taken the batch further by now.
      run.signal.throwIfAborted();
      await write(services, actor, async (ctx) => {
        await ctx.db.deleteFrom('shipping_quotes').where('id', '=', id).execute();
        await saveTask(ctx, taskId, { done: ++done, problems });
      });
    }
    const counts = { bought: done - problems.length, failed: problems.length };
    await write(services, actor, (ctx) => saveTask(ctx, taskId, { status: 'done', done, counts }));
  });
}

/** Shipping an order sends its tracking to its channel. One without a label is refused. */
export async function markLabelled(
  ctx: WriteContext,
  orderId: number,
  to: OrderStatus,
): Promise<void> {
  if ((await liveLabels(ctx, [orderId])).length === 0)
    throw new Refusal('move_not_allowed', 'It has no label.');
  await markOne(ctx, orderId, to);
}
