import { parentPort, workerData } from 'node:worker_threads';
import { openDatabase, type DatabaseLocation } from '../db/database.ts';
import { performRead, type HeavyRead, type HeavyReadResult } from './reads.ts';

const database = openDatabase(workerData as DatabaseLocation);

function answer(result: HeavyReadResult): void {
  parentPort?.postMessage(result);
}

parentPort?.on('message', (message: { id: number; read: HeavyRead } | 'close') => {
  if (message === 'close') {
    void database.close().finally(() => parentPort?.close());
    return;
  }
  const { id, read } = message;
  performRead(database, read).then(
    (output) => {
      answer({ id, output });
    },
    (error: unknown) => {
      answer({ id, error: error as Error, code: (error as { code?: string }).code });
    },
  );
});
