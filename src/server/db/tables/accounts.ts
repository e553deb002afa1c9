import type { Generated } from 'kysely';
import type { Role } from '../../../domain/permissions.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

interface Accounts {
  id: Generated<number>;
  uuid: string;
  name: string;
  is_demo: Flag;
  version: number;
  epoch: string;
  /** Tombstones up to this version have been pruned. */
  tombstone_floor: number;
  config: JsonText;
  sealed_mail: string | null;
  created_at: Instant;
}

interface Users {
  id: Generated<number>;
  uuid: string;
  username: string;
  username_key: string;
  email: string;
  email_key: string;
  first_name: string;
  last_name: string;
  password_hash: string | null;
  last_login_at: Instant | null;
  created_at: Instant;
}

interface Memberships extends Owned {
  user_id: number;
  role: Role;
  permissions: JsonText;
}

interface Sessions extends Owned {
  token_hash: string;
  user_id: number;
  lifetime_ms: number;
  expires_at: Instant;
  created_at: Instant;
}

export interface AccountTables {
  accounts: Accounts;
  users: Users;
  memberships: Memberships;
  sessions: Sessions;
}
