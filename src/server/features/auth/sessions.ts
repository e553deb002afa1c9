import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import { randomToken, sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import type { MemberIds } from '../accounts/commands.ts';
import { findMember, type Member } from '../accounts/queries.ts';

const IDLE_LIFETIME_MS = 2 * HOUR_MS;
const REMEMBERED_LIFETIME_MS = 30 * DAY_MS;

export interface Session extends Member {
  id: number;
  lifetimeMs: number;
  expiresAt: Instant;
}

/** Returns the token for the cookie. Only its hash is stored. */
export async function startSession(
  { database, clock }: Services,
  { accountId, userId }: MemberIds,
  remember: boolean,
): Promise<string> {
  const token = randomToken();
  const now = clock().toISOString();
  const lifetimeMs = remember ? REMEMBERED_LIFETIME_MS : IDLE_LIFETIME_MS;
  await database.transaction(async (db) => {
    await db
      .insertInto('sessions')
      .values({
        account_id: accountId,
        user_id: userId,
        token_hash: sha256(token),
        lifetime_ms: lifetimeMs,
        expires_at: addMs(now, lifetimeMs),
        created_at: now,
      })
      .execute();
    await db.updateTable('users').set({ last_login_at: now }).where('id', '=', userId).execute();
  });
  return token;
}

export async function findSession(
  { database: { db }, clock }: Services,
  token: string | undefined,
): Promise<Session | undefined> {
  if (!token) return undefined;
  const row = await db
    .selectFrom('sessions')
    .selectAll()
    .where('token_hash', '=', sha256(token))
    .where('expires_at', '>', clock().toISOString())
    .executeTakeFirst();
  if (!row) return undefined;

  const member = await findMember(db, { accountId: row.account_id, userId: row.user_id });
  return (
    member && { ...member, id: row.id, lifetimeMs: row.lifetime_ms, expiresAt: row.expires_at }
  );
}

/** Restarts the idle time. A burst of calls writes at most once a minute. */
export async function extendSession(
  { database, clock }: Services,
  session: Session,
): Promise<Session> {
  const expiresAt = addMs(clock().toISOString(), session.lifetimeMs);
  if (expiresAt < addMs(session.expiresAt, MINUTE_MS)) return session;
  await database.db
    .updateTable('sessions')
    .set({ expires_at: expiresAt })
    .where('id', '=', session.id)
    .execute();
  return { ...session, expiresAt };
}

export async function endSession({ database }: Services, token: string | undefined): Promise<void> {
  if (token)
    await database.db.deleteFrom('sessions').where('token_hash', '=', sha256(token)).execute();
}

export async function deleteExpiredSessions({ database, clock }: Services): Promise<void> {
  await database.db
    .deleteFrom('sessions')
    .where('expires_at', '<=', clock().toISOString())
    .execute();
}
