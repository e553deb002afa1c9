import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../../domain/collections.ts';
import { Step } from '../../../domain/listings/import-job.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { read, systemActor, write, type Actor, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import { clientFor } from '../channels/client.ts';
import { pagesOf } from '../channels/paging.ts';
import { activeChannel, channelRow } from '../channels/queries.ts';
import { linkBySku } from '../listings/link.ts';
import { addCounts } from '../tasks/commands.ts';
import { showTask } from '../tasks/queries.ts';
import { runTask } from '../tasks/run.ts';
import { countListings, latestJob, saveProgress } from './jobs.ts';
import { matcherFor, saveMatches } from './matches.ts';
import { settleMissing, storeListings } from './store.ts';
import { unlinkedRows } from './unlinked.ts';

const LISTINGS_PER_TRANSACTION = 100;

interface Run {
  services: Services;
  actor: Actor;
  channelId: number;
  taskId: number;
  signal: AbortSignal;
}

type Counts = Task['counts'];

/** After a crash this starts its step again, which stores and links nothing twice. */
export function importListings(
  services: Services,
  job: JobOf<'channel.importListings'>,
  jobRun: JobRun,
): Promise<void> {
  return runTask(services, job, jobRun, async (task) => {
    const { accountId, channelId, taskId } = job;
    const { name, type } = await read(services, systemActor(accountId), (ctx) =>
      channelRow(ctx, channelId),
    );
    // Not the channel's own actor: a zero that linking causes is no sale, and may have to be confirmed.
    const actor = systemActor(accountId, name);
    const run = { services, actor, channelId, taskId, signal: jobRun.signal };
    const step = (await latestJob(services.database, channelId))?.step ?? Step.Read;

    let { counts } = showTask(task);
    if (step <= Step.Read) counts = await readListings(run, task.created_at);
    const { insert_exact_match } = await read(services, actor, loadConfig);
    const linksBySku = connectorFor(type).linksDirectly ?? insert_exact_match;
    if (step <= Step.Link && linksBySku) counts = await linkExactMatches(run, counts);
    await scoreMatches(run, counts);

    await write(services, actor, async (ctx) => {
      await saveProgress(ctx, run, { status: 'done', done: counts.raw, total: counts.raw });
      ctx.emit({ type: 'channel-update', id: channelId });
    });
  });
}

async function readListings(run: Run, startedAt: Instant): Promise<Counts> {
  const { services, actor, channelId, signal } = run;
  const channel = await activeChannel(services.database.db, channelId);
  if (!channel)
    throw new Refusal('channel_unavailable', 'The channel is paused, or waits for a sign-in.');
  const client = clientFor(services, channel, signal);

  let counts: Counts = { raw: 0, existing: 0, linked: 0, unlinked: 0, broken: 0 };
  let askedAt = startedAt;
  const unreadable: string[] = [];
  const pages = pagesOf((cursor) => {
    askedAt = services.clock().toISOString();
    return client.listListings?.(cursor);
  });
  for await (const page of pages) {
    unreadable.push(...page.unreadable);
    counts = addCounts(counts, { raw: page.unreadable.length, broken: page.unreadable.length });
    for (const batch of batchesOf(page.items, LISTINGS_PER_TRANSACTION)) {
      await write(services, actor, async (ctx) => {
        const stored = await storeListings(ctx, channelId, batch, askedAt);
        const unlinked = stored.filter(({ product_id }) => product_id === null).length;
        const existing = stored.length - unlinked;
        counts = addCounts(counts, { raw: stored.length, existing, unlinked });
        await saveProgress(ctx, run, { done: counts.raw, counts });
      });
      await giveWay(run);
    }
  }

  return write(services, actor, async (ctx) => {
    const missing = await settleMissing(ctx, channelId, startedAt);
    const problems = [...unreadable, ...missing].map((message) => ({ message }));
    const final = addCounts(counts, { broken: missing.length });
    await saveProgress(ctx, run, { step: Step.Link, done: 0, counts: final, problems });
    return final;
  });
}

function linkExactMatches(run: Run, counts: Counts): Promise<Counts> {
  return throughUnlinked(run, Step.Link, counts, async (ctx, listings) => {
    const linked = await linkBySku(ctx, listings);
    return { linked, unlinked: -linked };
  });
}

async function scoreMatches(run: Run, counts: Counts): Promise<void> {
  const { services, actor, signal } = run;
  await write(services, actor, (ctx) =>
    saveProgress(ctx, run, { step: Step.Score, done: 0, total: null }),
  );
  if (counts.unlinked === 0) return;
  const matcher = await matcherFor(services, actor, signal);
  await throughUnlinked(run, Step.Score, counts, async (ctx, listings) => {
    await saveMatches(ctx, matcher, listings);
    return {};
  });
}

/** Gives `work` the channel's unlinked listings, a transaction at a time, and adds up what it counts. */
async function throughUnlinked(
  run: Run,
  step: number,
  before: Counts,
  work: (ctx: WriteContext, listings: Row<'listings'>[]) => Promise<Counts>,
): Promise<Counts> {
  const { services, actor, channelId } = run;
  const { unlinked: total } = await read(services, actor, (ctx) => countListings(ctx, channelId));
  let [counts, done] = [before, 0];
  let afterId: number | undefined = 0;

  while (afterId !== undefined) {
    const page = { channelId, afterId, limit: LISTINGS_PER_TRANSACTION };
    const listings: Row<'listings'>[] = await write(services, actor, async (ctx) => {
      const batch = await unlinkedRows(ctx, page);
      counts = addCounts(counts, await work(ctx, batch));
      done += batch.length;
      await saveProgress(ctx, run, { step, done, total, counts });
      return batch;
    });
    afterId = listings[LISTINGS_PER_TRANSACTION - 1]?.id;
    await giveWay(run);
  }
  return counts;
}

/** SQLite never waits for I/O, so requests get their turn only if we give them one. */
async function giveWay({ signal }: Run): Promise<void> {
  await setImmediate();
  signal.throwIfAborted();
}
