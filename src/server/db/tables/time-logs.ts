import type { Generated } from 'kysely';
import type { Instant } from '../../../domain/time.ts';
import type { Synced } from './owned.ts';

interface TimeLogs extends Synced {
  user_id: number;
  client_id: string;
  project: string;
  task: string;
  start: Instant;
  end: Instant | null;
  billed: Generated<0 | 1>;
  /** A deleted entry stays, without its words, so that every device hears of it. */
  deleted: Generated<0 | 1>;
  /** JSON: when each field was last edited. */
  field_times: string;
}

export interface TimeLogTables {
  time_logs: TimeLogs;
}
