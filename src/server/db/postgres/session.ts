import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import pg from 'pg';
import { DatabaseUnavailable } from '../unavailable.ts';
import { connectionConfig, GIVE_UP_ON_SILENT_CLIENT } from './connection.ts';

// A server that is cut off gives up within the first two, well before PostgreSQL frees its locks.
const HEARTBEAT_MS = 2000;
const ANSWER_WITHIN_MS = 15_000;
const SILENCE_LIMIT = '30s';

export type Query = <Row extends object>(text: string, values?: unknown[]) => Promise<Row[]>;

/** The SQL for the number by which PostgreSQL knows the advisory lock of a name. */
export function lockKey(nameSql: string): string {
  return `hashtextextended(${nameSql}, 0)`;
}

/**
 * One connection, for what must end when its server does: locks, claimed jobs and listening. Any
 * fault ends it, so a statement has either succeeded or PostgreSQL lets go of all that it held.
 */
export class Session {
  /** It holds the lock of this name, by which others can tell that it is alive. */
  readonly id = randomUUID();
  readonly #client: pg.Client;
  readonly #ending = new AbortController();
  #lastTurn: Promise<unknown> = Promise.resolve();
  #heartbeat: NodeJS.Timeout | undefined;
  #closed: Promise<void> | undefined;

  private constructor(url: string) {
    this.#client = new pg.Client({ ...connectionConfig(url), query_timeout: ANSWER_WITHIN_MS });
    this.#client.on('error', (error) => void this.end(error));
    setMaxListeners(0, this.ended);
  }

  static async open(url: string): Promise<Session> {
    const session = new Session(url);
    await session.#orEnd(session.#client.connect());
    await session.query(GIVE_UP_ON_SILENT_CLIENT);
    // This one also ends the session of a process that is frozen. It came with PostgreSQL 14.
    await session.query(
      `select set_config(name, $1, false) from pg_settings
       where name in ('idle_session_timeout', 'idle_in_transaction_session_timeout')`,
      [SILENCE_LIMIT],
    );
    await session.query(`select pg_advisory_lock(${lockKey('$1')})`, [session.id]);
    session.#beat();
    return session;
  }

  /** Aborts with a `DatabaseUnavailable`. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  readonly query: Query = (text, values) => this.#inTurn(() => this.#send(text, values));

  transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      await this.#send('begin');
      const result = await this.#orEnd(work(this.#send));
      await this.#send('commit');
      return result;
    });
  }

  async listen(channel: string, onPayload: (payload: string) => void): Promise<void> {
    this.#client.on('notification', (message) => {
      if (message.channel === channel) onPayload(message.payload ?? '');
    });
    await this.query(`listen ${pg.escapeIdentifier(channel)}`);
  }

  end(cause: unknown = new Error('the connection was closed')): Promise<void> {
    clearTimeout(this.#heartbeat);
    this.#ending.abort(new DatabaseUnavailable(cause));
    return (this.#closed ??= this.#client.end());
  }

  #beat(): void {
    if (this.ended.aborted) return;
    const again = (): void => {
      this.#beat();
    };
    this.#heartbeat = setTimeout(
      () => void this.query('select 1').then(again, again),
      HEARTBEAT_MS,
    );
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastTurn.then(work);
    this.#lastTurn = result.catch(() => undefined);
    return result;
  }

  readonly #send: Query = async <Row extends object>(text: string, values?: unknown[]) => {
    this.ended.throwIfAborted();
    return (await this.#orEnd(this.#client.query<Row>(text, values))).rows;
  };

  async #orEnd<Result>(attempt: Promise<Result>): Promise<Result> {
    try {
      return await attempt;
    } catch (error) {
      void this.end(error);
      throw this.ended.reason as Error;
    }
  }
}
