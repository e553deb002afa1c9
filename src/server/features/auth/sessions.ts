import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import { ifRoom } from '../../db/disk-full.ts';
import { randomToken, sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { findPerson, type Person } from '../accounts/queries.ts';
import { THROTTLE_WINDOW_MS } from './throttle.ts';

const IDLE_LIFETIME_MS = 2 * HOUR_MS;
const REMEMBERED_LIFETIME_MS = 30 * DAY_MS;

export interface Session extends Person {
  /** Absent when the caller sent an access token instead of a cookie. */
  cookie?: { id: number; lifetimeMs: number; startedAt: Instant; expiresAt: Instant };
}

export interface NewSession {
  userId: number;
  accountId: number | null;
  remember: boolean;
  device: string;
}

/** Returns the token for the cookie. Only its hash is stored. */
export async function startSession(
  { database, clock }: Services,
  { userId, accountId, remember, device }: NewSession,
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
        device,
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

  const person = await findPerson(db, row.user_id, row.account_id);
  return (
    person && {
      ...person,
      cookie: {
        id: row.id,
        lifetimeMs: row.lifetime_ms,
        startedAt: row.created_at,
        expiresAt: row.expires_at,
      },
    }
  );
}

/** Restarts the idle time, and gives the new end. A burst of calls writes at most once a minute. */
export async function extendSession(
  { database, clock }: Services,
  cookie: NonNullable<Session['cookie']>,
): Promise<Instant> {
  const expiresAt = addMs(clock().toISOString(), cookie.lifetimeMs);
  if (expiresAt < addMs(cookie.expiresAt, MINUTE_MS)) return cookie.expiresAt;
  const update = database.db
    .updateTable('sessions')
    .set({ expires_at: expiresAt })
    .where('id', '=', cookie.id);
  return (await ifRoom(update.execute())) ? expiresAt : cookie.expiresAt;
}

export async function endSession({ database }: Services, token: string | undefined): Promise<void> {
  if (token)
    await database.db.deleteFrom('sessions').where('token_hash', '=', sha256(token)).execute();
}

export async function deleteExpiredSessions({ database: { db }, clock }: Services): Promise<void> {
  const now = clock().toISOString();
  for (const table of ['sessions', 'tickets', 'invitations'] as const)
    await db.deleteFrom(table).where('expires_at', '<=', now).execute();
  await db.deleteFrom('attempts').where('at', '<=', addMs(now, -THROTTLE_WINDOW_MS)).execute();
}
