import { setTimeout } from 'node:timers/promises';
import type { Clock } from '../../domain/time.ts';
import type { Rate } from '../connectors/tools.ts';

/** A long wait looks at the clock this often, since a clock can jump. */
const GLANCE_MS = 200;

export async function waitUntil(clock: Clock, endMs: number, signal?: AbortSignal): Promise<void> {
  for (let leftMs; (leftMs = endMs - clock().getTime()) > 0;)
    await setTimeout(Math.min(leftMs, GLANCE_MS), undefined, { signal });
}

/** Token buckets. Each is one figure: the time at which it will be full again. */
export class Pacer {
  readonly #fullAtMs = new Map<string, number>();

  /** Books a call's place in the queue, and gives the time from which it may be made. */
  book(bucket: string, { perSecond, burst }: Rate, nowMs: number): number {
    const unitMs = 1000 / perSecond;
    const fullAtMs = Math.max(this.#fullAtMs.get(bucket) ?? 0, nowMs) + unitMs;
    this.#fullAtMs.set(bucket, fullAtMs);
    return Math.max(nowMs, fullAtMs - burst * unitMs);
  }
}
