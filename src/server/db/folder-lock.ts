import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/**
 * Keeps other servers, and restores, off a data folder, and gives what lets go of it. The lock is
 * SQLite's own, which the operating system drops when a process dies, so none is ever left behind.
 */
export function lockFolder(dataDir: string): () => void {
  const lock = new Sqlite(join(dataDir, 'server.lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('begin exclusive');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Error(`A server is running on ${dataDir}. Stop it first.`, { cause: error });
  }
  return () => void lock.close();
}
