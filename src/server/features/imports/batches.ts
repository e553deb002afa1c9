import { setTimeout } from 'node:timers/promises';
import type { Task } from '../../../domain/wire/task.ts';
import { write, type Actor, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { letRequestsIn } from '../../jobs/pause.ts';
import type { Services } from '../../services.ts';
import { addCounts, saveTask } from '../tasks/commands.ts';
import { addChunk, chunkAt, dropList, type Chunk, type ListName } from './chunks.ts';

/** A batch is sized to take about this long, which is how long other requests wait for it. */
const BATCH_MS = 40;
const BATCH_SIZES = { least: 10, first: 50, most: 2000, step: 50 };

/** The list of all of an import's problems. Its task holds only the first. */
export const PROBLEMS = 'problems';

export type Progress = Pick<Task, 'done' | 'counts'>;
export type BatchOutcome = Pick<Task, 'counts' | 'problems'>;

/** What a task does with a stored list. */
export interface ListWork<Entry> {
  list: string;
  apply: (ctx: WriteContext, entries: Entry[], before: Progress) => Promise<BatchOutcome>;
  /** Says of two neighbours in a chunk that they must be in one batch. */
  belongTogether?: (a: Entry, b: Entry) => boolean;
  finish?: (ctx: WriteContext, counts: Task['counts']) => Promise<void>;
}

export interface Run {
  services: Services;
  actor: Actor;
  importId: number;
  taskId: number;
  signal: AbortSignal;
  /** SQLite has no queue for its lock, so another process only gets to write in the gaps we leave. */
  pauseMs?: number;
}

/**
 * Each batch learns where the task stands in the transaction that moves it on. So the task goes on
 * from there after a crash, and no entry is applied twice even while two processes run it.
 */
export async function workThrough<Entry>(
  { services, actor, importId, taskId, signal, pauseMs }: Run,
  { list, apply, belongTogether, finish }: ListWork<Entry>,
): Promise<void> {
  const name: ListName = { accountId: actor.accountId, importId, list };
  let chunk: Chunk<Entry> = { start: 0, entries: [] };
  let size = BATCH_SIZES.first;

  async function step(ctx: WriteContext): Promise<'more' | 'ended'> {
    const task = await ctx.db
      .selectFrom('tasks')
      .selectAll()
      .where('id', '=', taskId)
      .executeTakeFirst();
    if (task?.status !== 'running') return 'ended';
    const { done } = task;
    const counts = fromJson<Task['counts']>(task.counts);
    if (done >= (task.total ?? 0)) {
      await finish?.(ctx, counts);
      await dropList(ctx.db, name);
      await saveTask(ctx, taskId, { status: 'done' });
      return 'ended';
    }

    if (done >= chunk.start + chunk.entries.length) chunk = await chunkAt(ctx, name, done);
    const entries = firstOf(chunk.entries.slice(done - chunk.start), size, belongTogether);
    if (entries.length === 0) throw new Error(`The list of import ${importId} ends at ${done}.`);
    const startedMs = performance.now();
    const outcome = await apply(ctx, entries, { done, counts });
    size = nextSize(size, (entries.length * BATCH_MS) / (performance.now() - startedMs));

    const hasProblems = outcome.problems.length > 0;
    if (hasProblems && task.kind !== 'product-undo')
      await addChunk(ctx.db, { ...name, list: PROBLEMS }, done, JSON.stringify(outcome.problems));
    await saveTask(ctx, taskId, {
      done: done + entries.length,
      counts: addCounts(counts, outcome.counts),
      problems: hasProblems
        ? fromJson<Task['problems']>(task.problems).concat(outcome.problems)
        : undefined,
    });
    return 'more';
  }

  while ((await write(services, actor, step)) === 'more') {
    await (pauseMs ? setTimeout(pauseMs) : letRequestsIn());
    signal.throwIfAborted();
  }
}

function firstOf<Entry>(
  entries: Entry[],
  size: number,
  belongTogether: ListWork<Entry>['belongTogether'],
): Entry[] {
  const end = entries.findIndex(
    (entry, at) => at >= size && !belongTogether?.(entries[at - 1] ?? entry, entry),
  );
  return end === -1 ? entries : entries.slice(0, end);
}

/** Sizes go in steps, so that the database sees the same few statements again. */
function nextSize(last: number, fitting: number): number {
  const { least, most, step } = BATCH_SIZES;
  const size = Math.round(Math.max(least, Math.min(fitting, 2 * last, most)));
  return size < step ? size : size - (size % step);
}
