import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { DatabaseLocation } from '../db/database.ts';
import { startThread } from '../start-thread.ts';
import type { HeavyRead, HeavyReadOutput, HeavyReadResult } from './reads.ts';

/** Under these, a thread collects its garbage instead of growing. They are still room for millions of rows. */
const LIMITS = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 1000 };

interface Caller {
  resolve: (output: HeavyReadOutput) => void;
  reject: (error: Error) => void;
}

/** Runs long reads in a thread with its own connection. */
export class HeavyReader {
  readonly #location: DatabaseLocation;
  readonly #callers = new Map<number, Caller>();
  #thread: Worker | undefined;
  #nextId = 0;

  constructor(location: DatabaseLocation) {
    this.#location = location;
  }

  run(read: HeavyRead): Promise<HeavyReadOutput> {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#callers.set(id, { resolve, reject });
      this.start().postMessage({ id, read });
    });
  }

  start(): Worker {
    return (this.#thread ??= this.#newThread());
  }

  async close(): Promise<void> {
    if (!this.#thread) return;
    this.#thread.postMessage('close');
    await once(this.#thread, 'exit');
  }

  #newThread(): Worker {
    const thread = startThread(import.meta.url, {
      workerData: this.#location,
      resourceLimits: LIMITS,
    });
    let cause = new Error('The reader thread stopped.');
    thread.on('message', (result: HeavyReadResult) => {
      const caller = this.#callers.get(result.id);
      this.#callers.delete(result.id);
      if ('output' in result) caller?.resolve(result.output);
      else caller?.reject(Object.assign(result.error, { code: result.code }));
    });
    thread.on('error', (error: Error) => (cause = error));
    thread.on('exit', () => {
      this.#thread = undefined;
      for (const caller of this.#callers.values()) caller.reject(cause);
      this.#callers.clear();
    });
    return thread;
  }
}
