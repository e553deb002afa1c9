import type { BackoffRange } from '../../domain/backoff.ts';
import type { Instant } from '../../domain/time.ts';
import type { Db } from '../db/database.ts';

/** All work that runs outside a request. A job may run more than once, so each is safe to repeat. */
export type Work =
  | { name: 'mail.send'; mailId: number }
  | { name: 'channel.push'; channelId: number }
  | { name: 'channel.poll'; channelId: number }
  | { name: 'channel.sweep'; channelId: number }
  | { name: 'channel.importListings'; channelId: number; taskId: number }
  | { name: 'listings.process'; taskId: number; author: string }
  | { name: 'prices.reprice'; taskId: number; author: string }
  | { name: 'labels.buy'; taskId: number; author: string }
  | { name: 'postage.settle'; paymentId: number }
  | { name: 'import.run'; importId: number; taskId: number };

export type Job = Work & { accountId: number };
export type JobOf<Name extends Job['name']> = Extract<Job, { name: Name }>;

export const JOB_RETRIES = 5;
export const JOB_RETRY_RANGE: BackoffRange = { firstMs: 2000, longestMs: 60_000 };

export interface QueuedJob {
  job: Job;
  /** While a job with this key waits, adding another does nothing. */
  key: string;
  runAt?: Instant;
}

export interface ClaimedJob {
  job: Job;
  isLastTry: boolean;
  /** Aborts when this server has lost the job, which the queue then gives out again by itself. */
  lost: AbortSignal;
  complete: () => Promise<void>;
  fail: () => Promise<void>;
  /** Makes it due again, without counting this run as a try. */
  handBack: () => Promise<void>;
}

/** Time is cut into slots of `everyMs`, and each slot has one tick among all servers. */
export interface Schedule {
  name: string;
  everyMs: number;
}

export interface ClaimedTick extends Pick<ClaimedJob, 'complete' | 'handBack'> {
  schedule: string;
}

export function slotOf({ everyMs }: Schedule): number {
  return Math.floor(Date.now() / everyMs);
}

export interface QueueDepth {
  /** Due and not begun. Jobs that are put off until later do not count. */
  waiting: number;
  running: number;
  /** How long the oldest waiting job has been due, or 0 if none waits. */
  oldestDueMs: number;
}

export interface JobQueue {
  /** Takes the caller's transaction, so a job exists exactly when its cause was committed. */
  add: (transaction: Db, queued: QueuedJob) => Promise<void>;
  /** Frees the jobs of a server that has died. */
  recover: () => Promise<void>;
  claim: (limit: number) => Promise<ClaimedJob[]>;
  /** Offers each schedule's present tick, and takes the ticks that no server has taken. */
  claimTicks: (schedules: readonly Schedule[]) => Promise<ClaimedTick[]>;
  /** Of all servers on the database. */
  depth: () => Promise<QueueDepth>;
  close: () => Promise<void>;
}

/** Equal jobs share a lane: they merge while waiting, and never run at the same time on any server. */
export function laneOf(job: Job): string {
  if ('taskId' in job) return `${job.name}:${job.taskId}`;
  if ('paymentId' in job) return `${job.name}:${job.paymentId}`;
  return `${job.name}:${'mailId' in job ? job.mailId : job.channelId}`;
}
