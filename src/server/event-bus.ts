import { EventEmitter, setMaxListeners } from 'node:events';
import type { ServerEvent } from '../domain/wire/events.ts';

/** Tells the rest of this process what has just been committed, here or on another server. */
export class EventBus {
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  #stretch = newStretch();

  /** Aborts when events may have been missed, or no more will come. */
  get interrupted(): AbortSignal {
    return this.#stretch.signal;
  }

  publish(accountId: number, event: ServerEvent): void {
    this.deliver(accountId, event);
    this.#emitter.emit('published', accountId, event);
  }

  /** To this process's subscribers only. */
  deliver(accountId: number, event: ServerEvent): void {
    this.#emitter.emit(`account:${accountId}`, event);
  }

  subscribe(accountId: number, listener: (event: ServerEvent) => void): () => void {
    this.#emitter.on(`account:${accountId}`, listener);
    return () => this.#emitter.off(`account:${accountId}`, listener);
  }

  /** Hears what this process publishes, for all accounts. */
  onPublished(listener: (accountId: number, event: ServerEvent) => void): void {
    this.#emitter.on('published', listener);
  }

  /** Interrupts those who listen now. */
  interrupt(): void {
    const past = this.#stretch;
    if (past.signal.aborted) return;
    this.#stretch = newStretch();
    past.abort();
  }

  /** Interrupts those who listen now or later. */
  end(): void {
    this.#stretch.abort();
  }

  jobsQueued(): void {
    this.#emitter.emit('jobs');
  }

  onJobsQueued(listener: () => void): void {
    this.#emitter.on('jobs', listener);
  }
}

function newStretch(): AbortController {
  const stretch = new AbortController();
  setMaxListeners(0, stretch.signal);
  return stretch;
}
