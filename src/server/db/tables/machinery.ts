import type { Generated } from 'kysely';
import type { Instant } from '../../../domain/time.ts';
import type { Receipt, SyncedTable } from '../../../domain/wire/sync.ts';
import type { AuditEntry } from '../../../domain/wire/audit.ts';
import type { Task } from '../../../domain/wire/task.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

interface Receipts extends Owned {
  mutation_id: string;
  user_id: number | null;
  outcome: Receipt['outcome'];
  code: string | null;
  message: string | null;
  version: number;
  created_at: Instant;
}

interface Tombstones extends Owned {
  table_name: SyncedTable;
  row_id: number;
  version: number;
  created_at: Instant;
}

interface Tasks extends Owned {
  user_id: number | null;
  kind: Task['kind'];
  status: Task['status'];
  done: Generated<number>;
  total: number | null;
  counts: JsonText;
  problems: JsonText;
  message: string | null;
  created_at: Instant;
}

interface Jobs {
  id: Generated<number>;
  key: string;
  job: JsonText;
  state: 'waiting' | 'running' | 'retrying';
  attempts: Generated<number>;
  run_at: Instant;
}

/** What the servers on a PostgreSQL database count together. A row means nothing after its time. */
interface RateBuckets {
  id: Generated<number>;
  key: string;
  calls: Generated<number>;
  until_ms: number;
}

type AuditEntries = Owned & Omit<AuditEntry, 'id'>;

interface Notifications extends Owned {
  user_id: number;
  type: 'info' | 'warning' | 'danger';
  title: string;
  html: string;
  created_at: Instant;
}

interface OutgoingMail extends Owned {
  sealed: string;
  /** Not to pass through the account's own mail server, whose owner could read it. */
  operator_only: Flag;
}

export interface MachineryTables {
  notifications: Notifications;
  outgoing_mail: OutgoingMail;
  audit_entries: AuditEntries;
  receipts: Receipts;
  tombstones: Tombstones;

  tasks: Tasks;
  jobs: Jobs;
  rate_buckets: RateBuckets;
}
