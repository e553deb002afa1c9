import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '../../../domain/refusal.ts';
import { openDatabase } from '../../db/database.ts';
import type { ThreadAnswer, ThreadRequest } from './off-thread.ts';
import { perform } from './work.ts';

async function answer({
  location,
  now,
  actor,
  name,
  pieces,
  input,
}: ThreadRequest): Promise<ThreadAnswer> {
  const place = { database: openDatabase(location), clock: () => new Date(now) };
  try {
    return { result: await perform(name, { place, actor, bytes: Buffer.concat(pieces) }, input) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, errors: error.errors } };
  } finally {
    await place.database.close();
  }
}

parentPort?.postMessage(await answer(workerData as ThreadRequest));
