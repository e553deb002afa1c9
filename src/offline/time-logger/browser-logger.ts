import type { Owner } from '../outbox-db.ts';
import { Transport } from '../transport.ts';
import { pairingsIn, storedEntry } from './device-entry.ts';
import { LoggerDb } from './logger-db.ts';
import { pushLogger, type Logger } from './sync.ts';

export const LOGGER_SYNC_TAG = 'time-logger-outbox';

export function bearerTransport(bearerToken: string): Transport {
  return new Transport({
    bearerToken,
    fetch: (path, init) => fetch(path, init),
  });
}

export function browserLogger(owner: Owner, bearerToken: string): Logger {
  const transport = bearerTransport(bearerToken);
  return { owner, db: new LoggerDb(owner), transport, clock: () => new Date() };
}

/** Sends what each person here has waiting, with no PIN. False if some of it needs another try. */
export async function pushForEveryone(): Promise<boolean> {
  const results = await Promise.all(
    pairingsIn(await storedEntry.get()).map(async ({ owner, pushKey }) => {
      const logger = browserLogger(owner, pushKey);
      return pushLogger(logger).finally(() => logger.db.close());
    }),
  );
  return results.every(Boolean);
}
