import type { Generated } from 'kysely';
import type { Role } from '../../../domain/accounts/permissions.ts';
import type { Instant } from '../../../domain/time.ts';
import type { AccessToken, Credential } from '../../../domain/wire/auth.ts';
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
  has_mfa: Generated<Flag>;
  last_login_at: Instant | null;
  created_at: Instant;
}

interface Memberships extends Owned {
  user_id: number;
  role: Role;
  permissions: JsonText;
}

interface Personal {
  id: Generated<number>;
  user_id: number;
}

interface Sessions extends Personal {
  token_hash: string;
  /** Null until a user with several accounts has chosen one. */
  account_id: number | null;
  device: string;
  lifetime_ms: number;
  expires_at: Instant;
  created_at: Instant;
}

interface Credentials extends Personal {
  type: Credential['type'];
  name: string;
  /** A passkey's own id. */
  external_id: string | null;
  /** An app's sealed secret, or a passkey's public key and origin. */
  data: string;
  /** The last time step or signature count that was accepted. */
  counter: number;
  last_used_at: Instant | null;
  created_at: Instant;
}

interface RecoveryCodes extends Personal {
  code_hash: string;
}

interface Tickets {
  id: Generated<number>;
  user_id: number | null;
  kind: 'password-reset' | 'mfa' | 'passkey-create' | 'passkey-login' | 'setup-code';
  token_hash: string;
  data: string;
  expires_at: Instant;
}

interface Attempts {
  id: Generated<number>;
  key_hash: string;
  at: Instant;
}

interface AccessTokens extends Owned {
  user_id: number;
  name: string;
  scope: AccessToken['scope'];
  token_hash: string;
  last_used_at: Instant | null;
  created_at: Instant;
  updated_at: Instant;
}

interface Invitations extends Owned {
  uuid: string;
  email: string;
  first_name: string;
  last_name: string;
  role: Role;
  permissions: JsonText;
  invited_by: number | null;
  token_hash: string;
  expires_at: Instant;
}

interface Logos extends Owned {
  type: string;
  content: Buffer;
}

export interface AccountTables {
  credentials: Credentials;
  recovery_codes: RecoveryCodes;
  tickets: Tickets;
  attempts: Attempts;
  access_tokens: AccessTokens;
  invitations: Invitations;
  logos: Logos;
  accounts: Accounts;
  users: Users;
  memberships: Memberships;
  sessions: Sessions;
}
