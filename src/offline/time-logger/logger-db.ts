import type { DexieOptions, Table } from 'dexie';
import type { TimeLog, TimeLogCommand } from '../../domain/wire/time-log.ts';
import { OUTBOX_STORES, OutboxDb, type LastPull, type Owner } from '../outbox-db.ts';

/** One person's time logs on this device, and their changes that are on the way. */
export class LoggerDb extends OutboxDb<TimeLogCommand> {
  declare readonly state: Table<{ key: 'mirror'; download: LastPull }, 'mirror'>;
  declare readonly timeLogs: Table<TimeLog, string>;

  constructor({ accountId, userId }: Owner, options: DexieOptions = {}) {
    super(`time-logger-${accountId}-${userId}`, options);
    this.version(1).stores({ ...OUTBOX_STORES, timeLogs: 'client_id' });
  }

  subjectOf({ args }: TimeLogCommand): string {
    return args.client_id;
  }

  /** The outbox stays, so that pairing again sends it. */
  forgetMirror(): Promise<void> {
    return this.transaction('rw', this.state, this.timeLogs, async () => {
      await this.state.clear();
      await this.timeLogs.clear();
    });
  }
}
