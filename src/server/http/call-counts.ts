import type { Logger } from 'pino';
import type { Db } from '../db/database.ts';
import { isDatabaseUnavailable } from '../db/unavailable.ts';
import { repeat } from '../jobs/repeat.ts';
import { sha256 } from '../secrets.ts';

const SHARE_EVERY_MS = 1000;

export interface Count {
  current: number;
  /** How much of the window is left, in milliseconds. */
  ttl: number;
}

/** Adds to a bucket of all servers, or opens its next window. */
export async function countCalls(
  db: Db,
  key: string,
  added: number,
  windowMs: number,
): Promise<Count> {
  const nowMs = Date.now();
  const { calls, until_ms } = await db
    .insertInto('rate_buckets')
    .values({ key, calls: added, until_ms: nowMs + windowMs })
    .onConflict((conflict) =>
      conflict.column('key').doUpdateSet((eb) => {
        const whileOpen = eb.case().when('rate_buckets.until_ms', '>', nowMs);
        return {
          calls: whileOpen
            .then(eb('rate_buckets.calls', '+', added))
            .else(eb.ref('excluded.calls'))
            .end(),
          until_ms: whileOpen
            .then(eb.ref('rate_buckets.until_ms'))
            .else(eb.ref('excluded.until_ms'))
            .end(),
        };
      }),
    )
    .returning(['calls', 'until_ms'])
    .executeTakeFirstOrThrow();
  return { current: calls, ttl: until_ms - nowMs };
}

interface Window {
  lengthMs: number;
  untilMs: number;
  /** The calls of all servers, when this one last added its own. */
  shared: number;
  unshared: number;
}

/** Counts each address's calls in memory, and trades them for the total of all servers in the background. */
export class CallCounter {
  readonly close: () => Promise<void>;
  readonly #windows = new Map<string, Window>();

  constructor(db: Db, log: Logger) {
    this.close = repeat(
      SHARE_EVERY_MS,
      () => this.#share(db),
      (error) => {
        if (!isDatabaseUnavailable(error)) log.warn({ err: error }, 'could not share call counts');
      },
    );
  }

  count(address: string, lengthMs: number): Count {
    const nowMs = Date.now();
    let window = this.#windows.get(address);
    if (!window || window.untilMs <= nowMs) {
      window = { lengthMs, untilMs: nowMs + lengthMs, shared: 0, unshared: 0 };
      this.#windows.set(address, window);
    }
    window.unshared += 1;
    return { current: window.shared + window.unshared, ttl: window.untilMs - nowMs };
  }

  /** Each statement commits alone, so that two servers never hold rows that the other waits for. */
  async #share(db: Db): Promise<void> {
    for (const [address, { untilMs }] of this.#windows)
      if (untilMs <= Date.now()) this.#windows.delete(address);

    for (const [address, window] of [...this.#windows]) {
      const { unshared, lengthMs } = window;
      if (unshared === 0) continue;
      const { current, ttl } = await countCalls(db, `calls/${sha256(address)}`, unshared, lengthMs);
      window.shared = current;
      window.unshared -= unshared;
      window.untilMs = Date.now() + ttl;
    }
  }
}
