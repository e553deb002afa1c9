import { EventEmitter } from 'node:events';
import type { ServerEvent } from '../domain/wire/events.ts';

/** Tells the rest of this process what has just been committed. */
export class EventBus {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  publish(accountId: number, event: ServerEvent): void {
    this.#emitter.emit(`account:${accountId}`, event);
  }

  subscribe(accountId: number, listener: (event: ServerEvent) => void): () => void {
    this.#emitter.on(`account:${accountId}`, listener);
    return () => this.#emitter.off(`account:${accountId}`, listener);
  }

  jobsQueued(): void {
    this.#emitter.emit('jobs');
  }

  onJobsQueued(listener: () => void): void {
    this.#emitter.on('jobs', listener);
  }
}
