import type { Generated } from 'kysely';
import type { Instant } from '../../../domain/time.ts';

export interface Owned {
  id: Generated<number>;
  account_id: number;
}

/** A row that devices mirror. `version` is the account's version when it last changed. */
export interface Synced extends Owned {
  version: number;
  created_at: Instant;
  updated_at: Instant;
}
