import { Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { Db } from '../../db/database.ts';
import { ifRoom } from '../../db/disk-full.ts';
import type { Row } from '../../db/tables.ts';
import { sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { findMember } from '../accounts/queries.ts';
import type { Session } from '../auth/sessions.ts';

/** The narrow credentials. Each reaches less than the one before it. */
export type NarrowScope = 'time-logger' | 'push-key';

const PUSH_KEY_PREFIX = 'php_';

/**
 * A closed time logger cannot open a token that is under a PIN, so it sends with this instead. It is
 * the token's hash, sealed: it needs no row of its own, and is revoked with the token.
 */
export async function issuePushKey({ database, vault }: Services, token: string): Promise<string> {
  const row = await findToken(database.db, sha256(token));
  if (row?.scope === 'time-logger') return PUSH_KEY_PREFIX + vault.seal(row.token_hash);
  throw new Refusal(
    'forbidden',
    'This token reaches more than the time logger. Make one with "Pair a phone" in My Profile.',
  );
}

/** A token acts as its user in its one account, with whatever permissions that user has now. */
export async function findTokenSession(
  { database: { db }, clock, vault }: Services,
  token: string,
  openTo?: NarrowScope,
): Promise<Session | undefined> {
  const isPushKey = token.startsWith(PUSH_KEY_PREFIX);
  const hash = isPushKey ? vault.open(token.slice(PUSH_KEY_PREFIX.length)) : sha256(token);
  const row = hash === null ? undefined : await findToken(db, hash);
  if (!row) return undefined;
  if (isPushKey && openTo !== 'push-key')
    throw new Refusal('forbidden', "This key can only send the time logger's changes.");
  if (row.scope !== 'full' && !openTo)
    throw new Refusal('forbidden', 'This access token is for the time logger alone.');

  const now = clock().toISOString();
  if ((row.last_used_at ?? '') < addMs(now, -MINUTE_MS)) {
    const update = db.updateTable('access_tokens').set({ last_used_at: now });
    await ifRoom(update.where('id', '=', row.id).execute());
  }
  const member = await findMember(db, { accountId: row.account_id, userId: row.user_id });
  return member && { ...member, accounts: [member.account] };
}

function findToken(db: Db, hash: string): Promise<Row<'access_tokens'> | undefined> {
  return db
    .selectFrom('access_tokens')
    .selectAll()
    .where('token_hash', '=', hash)
    .executeTakeFirst();
}
