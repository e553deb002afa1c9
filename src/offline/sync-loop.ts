import { backoffMs } from '../domain/backoff.ts';
import { messageOf } from '../domain/refusal.ts';
import type { SyncOutcome } from './device.ts';
import type { DrainResult } from './drain-outbox.ts';

const RETRY_RANGE = { firstMs: 1000, longestMs: 30_000 };
/** With nothing waiting, the event stream brings the news. This is for when it has silently died. */
const IDLE_MS = 30_000;

export interface SyncLoopOptions {
  drain: () => Promise<DrainResult>;
  onOutcome: (outcome: SyncOutcome) => void;
  random?: () => number;
}

/** Decides when to drain: whenever asked, one at a time, and on a timer that never needs an `online` event. */
export class SyncLoop {
  readonly #options: SyncLoopOptions;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #state: 'idle' | 'running' | 'running-and-asked-again' | 'stopped' = 'idle';
  #failures = 0;

  constructor(options: SyncLoopOptions) {
    this.#options = options;
  }

  readonly kick = (): void => {
    if (this.#state === 'idle') void this.#run();
    else if (this.#state === 'running') this.#state = 'running-and-asked-again';
  };

  stop(): void {
    this.#state = 'stopped';
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    clearTimeout(this.#timer);
    this.#state = 'running';
    const result = await this.#options.drain().catch((error: unknown): DrainResult => {
      const message = `This device could not store what it received: ${messageOf(error)}`;
      return { outcome: { kind: 'failing', message }, waiting: true };
    });
    this.#finish(result);
  }

  #finish({ outcome, waiting }: DrainResult): void {
    if (this.#state === 'stopped') return;
    const askedAgain = this.#state === 'running-and-asked-again';
    this.#state = 'idle';
    this.#failures = outcome.kind === 'synced' ? 0 : this.#failures + 1;

    const settled = outcome.kind === 'synced' && !waiting;
    const delayMs = settled
      ? IDLE_MS
      : backoffMs(this.#failures, RETRY_RANGE, (this.#options.random ?? Math.random)());
    this.#timer = setTimeout(this.kick, askedAgain ? 0 : delayMs);
    this.#options.onOutcome(outcome);
  }
}
