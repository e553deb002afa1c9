import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { Instant } from '../domain/time.ts';

export interface Owner {
  accountId: string;
  userId: string;
}

interface Change<Command> {
  id: string;
  command: Command;
  at: Instant;
  author: string;
  /** What it is about, such as "Order 1001". It must still make sense when the mirror is gone. */
  label: string;
}

export type EntryState =
  /** `strikes` counts the server errors that this entry has caused when sent alone. */
  | { kind: 'queued'; strikes: number }
  /** The server has it, but no pull has brought its effect yet. */
  | { kind: 'applied'; version: number }
  | { kind: 'stuck'; message: string };

export interface QueuedChange<Command> extends Change<Command> {
  /** Its place in the queue, given by the database. */
  seq?: number;
  epoch: string | undefined;
  state: EntryState;
}

export interface RejectedChange<Command> extends Change<Command> {
  code: string;
  message: string;
}

export interface LastPull {
  cursor: string;
  epoch: string;
  /** The server's clock less this device's. */
  clockOffsetMs: number;
}

export const OUTBOX_STORES = { outbox: '++seq, &id', rejections: 'id', state: 'key' };

/** What the outbox code needs of a database. The main app and the time logger each add their mirror. */
export abstract class OutboxDb<Command> extends Dexie {
  declare readonly outbox: Table<QueuedChange<Command>, number>;
  declare readonly rejections: Table<RejectedChange<Command>, string>;

  /** A newer version of the app has upgraded the database, and this code may no longer touch it. */
  outdated = false;
  onOutdated: () => void = () => undefined;

  constructor(name: string, options: DexieOptions) {
    // "strict" makes a commit wait for the disk, so that "saved" survives a flat battery.
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });

    this.on('versionchange', ({ newVersion }) => {
      if (!newVersion) return true;
      this.outdated = true;
      this.close({ disableAutoOpen: true });
      this.onOutdated();
      // Stops Dexie's own handler, which would let the next query reopen it.
      return false;
    });
  }

  /** Names the one row that a command changes. */
  abstract subjectOf(command: Command): string;

  async lastPull(): Promise<LastPull | undefined> {
    return (await this.table<{ download?: LastPull }>('state').get('mirror'))?.download;
  }

  /** Runs `work`, and once more on a fresh connection if it fails: browsers drop connections at times. */
  async withReconnect<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (this.outdated) throw error;
      this.close({ disableAutoOpen: false });
      await this.open();
      return work();
    }
  }
}
