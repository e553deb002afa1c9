import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import { backoffMs } from '../../../domain/backoff.ts';
import { messageOf } from '../../../domain/refusal.ts';
import { whenAborted } from '../../signals.ts';
import { isDatabaseUnavailable } from '../unavailable.ts';
import { Session } from './session.ts';

const RECONNECT_RANGE = { firstMs: 100, longestMs: 2000 };

type SetUp = (session: Session) => Promise<void>;

/** Keeps a session open, and opens the next when one is lost. */
export class Link {
  readonly #url: string;
  readonly #log: Logger;
  readonly #setUps: SetUp[] = [];
  readonly #closing = new AbortController();
  #session: Session;

  private constructor(url: string, log: Logger, session: Session) {
    this.#url = url;
    this.#log = log;
    this.#session = session;
    void this.#keepOpen();
  }

  static async open(url: string, log: Logger): Promise<Link> {
    return new Link(url, log, await Session.open(url));
  }

  /** While the database is away this is the one that was lost, whose queries say so. */
  get session(): Session {
    return this.#session;
  }

  /** Runs now, and on each later session before that is put to use. */
  async onEachSession(setUp: SetUp): Promise<void> {
    await setUp(this.#session);
    this.#setUps.push(setUp);
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#session.end();
  }

  async #keepOpen(): Promise<void> {
    for (;;) {
      const { ended } = this.#session;
      await whenAborted(ended);
      if (this.#closing.signal.aborted) return;
      this.#log.warn({ cause: messageOf(ended.reason) }, 'lost the database');
      const next = await this.#reconnect();
      if (!next) return;
      this.#session = next;
      this.#log.info('the database is back');
    }
  }

  /** Tries until it succeeds, or the link is closed. */
  async #reconnect(): Promise<Session | undefined> {
    const { signal } = this.#closing;
    for (let tries = 1; !signal.aborted; tries++) {
      let session: Session | undefined;
      try {
        await setTimeout(backoffMs(tries, RECONNECT_RANGE, Math.random()), undefined, { signal });
        session = await Session.open(this.#url);
        for (const setUp of this.#setUps) await setUp(session);
        signal.throwIfAborted();
        return session;
      } catch (error) {
        await session?.end();
        if (error !== signal.reason && session && !isDatabaseUnavailable(error))
          this.#log.error({ err: error }, 'could not rejoin the database');
      }
    }
    return undefined;
  }
}
