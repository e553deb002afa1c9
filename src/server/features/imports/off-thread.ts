import { once } from 'node:events';
import { sumOf } from '../../../domain/collections.ts';
import { isZip } from '../../../domain/files/decode.ts';
import { unreadable } from '../../../domain/files/limits.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Actor } from '../../context.ts';
import type { DatabaseLocation } from '../../db/database.ts';
import type { Services } from '../../services.ts';
import { startThread } from '../../start-thread.ts';
import { perform, type WorkInput, type WorkName, type WorkResult } from './work.ts';

/** Text of this size is read in less time than a thread takes to start. */
const SMALL_FILE_BYTES = 64 * 1024;
const THREAD_MEMORY_MB = 4096;

export interface ThreadRequest {
  location: DatabaseLocation;
  now: Instant;
  actor: Actor;
  name: WorkName;
  pieces: Uint8Array[];
  input: WorkInput<WorkName>;
}

export type ThreadAnswer =
  { result: unknown } | { refusal: Pick<Refusal, 'code' | 'message' | 'errors'> };

/** A large file takes many times its size in memory, so a server reads one at a time. */
const turns = new WeakMap<Services, Promise<unknown>>();

/** Reads a file without holding up requests: in a thread of its own, whose memory goes with it. */
export function readOffThread<Name extends WorkName>(
  services: Services,
  actor: Actor,
  name: Name,
  pieces: Uint8Array[],
  input: WorkInput<Name>,
): Promise<WorkResult<Name>> {
  if (sumOf(pieces, ({ length }) => length) <= SMALL_FILE_BYTES && !pieces.some(isZip))
    return perform(name, { place: services, actor, bytes: Buffer.concat(pieces) }, input);

  const { location } = services.database;
  const request = { location, now: services.clock().toISOString(), actor, name, pieces, input };
  const answer = Promise.allSettled([turns.get(services)]).then(() => inThread(request));
  turns.set(
    services,
    Promise.allSettled([answer]).then(() => undefined),
  );
  return answer as Promise<WorkResult<Name>>;
}

async function inThread(workerData: ThreadRequest): Promise<unknown> {
  const resourceLimits = {
    maxOldGenerationSizeMb: THREAD_MEMORY_MB,
    maxYoungGenerationSizeMb: 128,
  };
  const thread = startThread(import.meta.url, { workerData, resourceLimits });
  const [answer] = (await once(thread, 'message').catch((error: unknown) => {
    if ((error as { code?: string }).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw unreadable(
      "The file is too large for this server's memory. Split it into several files.",
    );
  })) as [ThreadAnswer];

  if ('result' in answer) return answer.result;
  throw new Refusal(answer.refusal.code, answer.refusal.message, answer.refusal.errors);
}
