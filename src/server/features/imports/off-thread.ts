import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { isZip } from '../../../domain/files/decode.ts';
import { unreadable } from '../../../domain/files/limits.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { SECOND_MS, type Instant } from '../../../domain/time.ts';
import type { Actor } from '../../context.ts';
import type { DatabaseLocation } from '../../db/database.ts';
import type { Services } from '../../services.ts';
import { startThread } from '../../start-thread.ts';
import { inSharedMemory } from './shared-memory.ts';
import { perform, type WorkInput, type WorkName, type WorkResult } from './work.ts';

/** Text of this size is read in less time than a thread takes to start. */
const SMALL_FILE_BYTES = 64 * 1024;
const THREAD_LIMITS = { maxOldGenerationSizeMb: 4096, maxYoungGenerationSizeMb: 24 };
/** A preview usually follows an upload at once, and finds the file still parsed. */
const LINGER_MS = 30 * SECOND_MS;

export interface ThreadRequest {
  location: DatabaseLocation;
  now: Instant;
  actor: Actor;
  name: WorkName;
  bytes: Uint8Array;
  input: WorkInput<WorkName>;
}

export type ThreadAnswer =
  { result: unknown } | { refusal: Pick<Refusal, 'code' | 'message' | 'errors'> };

/** A large file takes many times its size in memory, so a server reads one at a time, in a thread whose memory goes with it. */
class ReadingThread {
  #worker: Worker | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #lingering: NodeJS.Timeout | undefined;

  ask(request: ThreadRequest): Promise<ThreadAnswer> {
    const answer = this.#lastTurn.then(() => this.#answer(request));
    this.#lastTurn = Promise.allSettled([answer]).then(() => undefined);
    return answer;
  }

  async end(): Promise<void> {
    await (this.#lastTurn = this.#lastTurn.then(() => this.#drop()));
  }

  prepare(): void {
    this.#lastTurn = this.#lastTurn.then(() => {
      this.#worker ??= this.#start();
      this.#linger();
    });
  }

  async #answer(request: ThreadRequest): Promise<ThreadAnswer> {
    clearTimeout(this.#lingering);
    const worker = (this.#worker ??= this.#start());
    worker.postMessage(request);
    try {
      const [answer] = (await once(worker, 'message')) as [ThreadAnswer];
      this.#linger();
      return answer;
    } catch (error) {
      await this.#drop();
      if ((error as { code?: string }).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw unreadable(
        "The file is too large for this server's memory. Split it into several files.",
      );
    }
  }

  #start(): Worker {
    const worker = startThread(import.meta.url, { resourceLimits: THREAD_LIMITS });
    // If it fails while nobody is asking, the next question starts another and hears the cause.
    return worker.on('error', () => {
      if (this.#worker === worker) this.#worker = undefined;
    });
  }

  #linger(): void {
    clearTimeout(this.#lingering);
    this.#lingering = setTimeout(() => void this.#drop(), LINGER_MS);
  }

  async #drop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    clearTimeout(this.#lingering);
    await worker?.terminate();
  }
}

const threads = new WeakMap<Services, ReadingThread>();

function threadOf(services: Services): ReadingThread {
  const thread = threads.get(services) ?? new ReadingThread();
  threads.set(services, thread);
  return thread;
}

/** Starts the thread while somebody is still choosing a file. */
export function prepareReading(services: Services): void {
  threadOf(services).prepare();
}

/** Reads a file without holding up requests. */
export async function readOffThread<Name extends WorkName>(
  services: Services,
  actor: Actor,
  name: Name,
  pieces: Uint8Array[],
  input: WorkInput<Name>,
): Promise<WorkResult<Name>> {
  const bytes = inSharedMemory(pieces);
  if (bytes.length <= SMALL_FILE_BYTES && !isZip(bytes))
    return perform(name, { place: services, actor, bytes }, input);

  const { location } = services.database;
  const now = services.clock().toISOString();
  const answer = await threadOf(services).ask({ location, now, actor, name, bytes, input });
  if ('result' in answer) return answer.result as WorkResult<Name>;
  throw new Refusal(answer.refusal.code, answer.refusal.message, answer.refusal.errors);
}

/** Frees the thread's memory, once it has answered all that it was asked. */
export async function endReading(services: Services): Promise<void> {
  await threads.get(services)?.end();
}
