import { setImmediate } from 'node:timers/promises';
import { batchesOf, unique } from '../../../domain/collections.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { Decision, ImportResult } from '../../../domain/wire/remote-listing.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { requirePermission, systemActor, write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { linkListings, requireUnlinked, type Link } from '../listings/link.ts';
import { listingRow } from '../listings/queries.ts';
import { productRow } from '../products/queries.ts';
import { requireFreeSku } from '../products/save-fields.ts';
import { addCounts, createTask, saveTask } from '../tasks/commands.ts';
import { showTask } from '../tasks/queries.ts';
import { runTask } from '../tasks/run.ts';
import { draftFrom, insertDrafts, type Draft } from './create-products.ts';

const DECISIONS_PER_TRANSACTION = 50;
const PERMISSIONS = { attach: 'ListingCreate', create: 'ProductCreate' } as const;

/** Starts linking many listings, each to a product that is named or to a new one. */
export async function startBatch(ctx: WriteContext, decisions: readonly Decision[]): Promise<Task> {
  for (const action of unique(decisions.map((each) => each.action)))
    requirePermission(ctx, PERMISSIONS[action]);
  if (unique(decisions.map(({ id }) => id)).length < decisions.length)
    throw invalidField('listings', 'Name each listing only once.');

  const task = await createTask(ctx, 'listing-batch');
  const start = { total: decisions.length, counts: { linked: 0, created: 0, failed: 0 } };
  await saveTask(ctx, task.id, start);
  await ctx.db
    .insertInto('listing_batches')
    .values({ account_id: ctx.accountId, task_id: task.id, decisions: JSON.stringify(decisions) })
    .execute();
  ctx.enqueue({ name: 'listings.process', taskId: task.id, author: ctx.actor.name });
  return { ...task, ...start };
}

/** Each part commits with the task's progress, so after a crash it goes on where it was. */
export function runBatch(
  services: Services,
  job: JobOf<'listings.process'>,
  run: JobRun,
): Promise<void> {
  const actor = systemActor(job.accountId, job.author);
  return runTask(services, job, run, async (row) => {
    const { decisions } = await services.database.db
      .selectFrom('listing_batches')
      .select('decisions')
      .where('task_id', '=', job.taskId)
      .executeTakeFirstOrThrow();
    let { done, counts, problems } = showTask(row);
    const left = fromJson<Decision[]>(decisions).slice(done);

    for (const part of batchesOf(left, DECISIONS_PER_TRANSACTION)) {
      await write(services, actor, async (ctx) => {
        const outcome = await carryOut(ctx, part);
        done += part.length;
        counts = addCounts(counts, outcome.counts);
        problems = problems.concat(outcome.problems);
        await saveTask(ctx, job.taskId, { done, counts, problems });
      });
      await setImmediate();
      run.signal.throwIfAborted();
    }
    await write(services, actor, async (ctx) => {
      await ctx.db.deleteFrom('listing_batches').where('task_id', '=', job.taskId).execute();
      await saveTask(ctx, job.taskId, { status: 'done' });
    });
  });
}

/** Every decision is checked before any is carried out, so one that is refused holds up no other. */
async function carryOut(
  ctx: WriteContext,
  decisions: readonly Decision[],
): Promise<Pick<Task, 'counts' | 'problems'>> {
  const links: Link[] = [];
  const drafts = new Map<string, Draft>();
  const problems: Task['problems'] = [];

  for (const decision of decisions) {
    let listing: Row<'listings'> | undefined;
    try {
      listing = await listingRow(ctx, decision.id);
      await requireUnlinked(ctx, listing);
      if (decision.action === 'attach')
        links.push({ listing, product: await productRow(ctx, decision.product_id) });
      else await addDraft(ctx, drafts, draftFrom(listing, decision));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message =
        Object.values(error.errors ?? {})
          .flat()
          .join(' ') || error.message;
      problems.push({ message: `${listing?.title ?? `Listing ${decision.id}`}: ${message}` });
      if (listing?.product_id === null) await noteFailure(ctx, decision, message);
    }
  }

  await linkListings(ctx, [...links, ...(await insertDrafts(ctx, [...drafts.values()]))]);
  return {
    counts: { linked: links.length, created: drafts.size, failed: problems.length },
    problems,
  };
}

async function addDraft(
  ctx: WriteContext,
  drafts: Map<string, Draft>,
  draft: Draft,
): Promise<void> {
  const { sku } = draft.product;
  await requireFreeSku(ctx, sku);
  if (drafts.has(skuKey(sku)))
    throw invalidField('sku', `Another product already has the SKU ${sku}.`);
  drafts.set(skuKey(sku), draft);
}

async function noteFailure(ctx: WriteContext, decision: Decision, message: string): Promise<void> {
  const names = decision.action === 'create' && { sku: decision.sku, title: decision.title };
  const result: ImportResult = { ...names, success: false, message };
  await ctx.db
    .updateTable('listings')
    .set({ import_result: JSON.stringify(result) })
    .where('id', '=', decision.id)
    .execute();
}
