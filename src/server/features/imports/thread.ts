import { parentPort } from 'node:worker_threads';
import { Refusal } from '../../../domain/refusal.ts';
import { openDatabase } from '../../db/database.ts';
import type { ThreadAnswer, ThreadRequest } from './off-thread.ts';
import { perform } from './work.ts';

let bytes: Uint8Array = new Uint8Array();

async function answer({
  location,
  now,
  actor,
  name,
  bytes: given,
  input,
}: ThreadRequest): Promise<ThreadAnswer> {
  if (Buffer.compare(given, bytes) !== 0) bytes = given;

  const place = { database: openDatabase(location), clock: () => new Date(now) };
  try {
    return { result: await perform(name, { place, actor, bytes }, input) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, errors: error.errors } };
  } finally {
    await place.database.close();
  }
}

// An unforeseen error ends the thread, and reaches the server as its 'error' event.
parentPort?.on('message', (request: ThreadRequest) => {
  void answer(request).then((reply) => parentPort?.postMessage(reply));
});
