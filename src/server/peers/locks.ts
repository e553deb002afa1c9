import { setTimeout } from 'node:timers/promises';
import { backoffMs } from '../../domain/backoff.ts';
import { withAnySignal } from '../signals.ts';

const RETRY_RANGE = { firstMs: 10, longestMs: 500 };

export interface Lock {
  /** Aborts when the lock has been lost with the connection that held it. */
  lost: AbortSignal;
  release: () => Promise<void>;
}

/** Takes a lock unless another process has it. */
export type TryLock = (name: string) => Promise<Lock | undefined>;

/**
 * Waits until no other work of this name runs, here or on another server, and then runs this. The
 * work must end when its signal aborts: `stop` has aborted then, or the lock has been lost.
 */
export type Exclusively = <Result>(
  name: string,
  work: (signal: AbortSignal) => Promise<Result>,
  stop?: AbortSignal,
) => Promise<Result>;

export function exclusivelyBy(tryLock: TryLock): Exclusively {
  // PostgreSQL grants a session the lock that it has already, so this process's own are kept here.
  const taken = new Set<string>();

  async function tryToTake(name: string): Promise<Lock | undefined> {
    if (taken.has(name)) return undefined;
    taken.add(name);
    let lock: Lock | undefined;
    try {
      return (lock = await tryLock(name));
    } finally {
      if (!lock) taken.delete(name);
    }
  }

  async function take(name: string, stop: AbortSignal | undefined): Promise<Lock> {
    for (let tries = 1; ; tries++) {
      const lock = await tryToTake(name);
      if (lock) return lock;
      await setTimeout(backoffMs(tries, RETRY_RANGE, Math.random()), undefined, { signal: stop });
    }
  }

  return async (name, work, stop) => {
    const { lost, release } = await take(name, stop);
    try {
      stop?.throwIfAborted();
      return await withAnySignal(stop ? [stop, lost] : [lost], work);
    } finally {
      await release();
      taken.delete(name);
    }
  };
}
