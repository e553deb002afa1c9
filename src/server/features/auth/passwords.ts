import { hash, verify } from '@node-rs/argon2';
import { invalidField } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import type { Session } from './sessions.ts';
import { countAttempt } from './throttle.ts';
import { voidTickets } from './tickets.ts';

const FRESH_SIGN_IN_MS = 5 * MINUTE_MS;

/** Login IDs and e-mail addresses are the same in any letter case. */
export function loginKey(text: string): string {
  return text.trim().normalize('NFC').toLowerCase();
}

export function findUser(db: Db, loginId: string): Promise<Row<'users'> | undefined> {
  const key = loginKey(loginId);
  return db
    .selectFrom('users')
    .selectAll()
    .where((eb) => eb.or({ username_key: key, email_key: key }))
    .executeTakeFirst();
}

/** argon2id with the library's defaults: 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

export async function isPasswordOf(
  user: Pick<Row<'users'>, 'password_hash'> | undefined,
  password: string,
): Promise<boolean> {
  if (user?.password_hash) return verify(user.password_hash, password);
  // Take as long as a real check, so the delay does not tell which login IDs exist.
  await hashPassword(password);
  return false;
}

/** For changes that somebody who found a signed-in screen must not be able to make. */
export async function confirmPassword(
  services: Services,
  userId: number,
  password: string,
  field = 'password',
): Promise<void> {
  const takeBack = await countAttempt(services, { key: `confirm:${userId}`, attempts: 10 });
  const user = await services.database.db
    .selectFrom('users')
    .select('password_hash')
    .where('id', '=', userId)
    .executeTakeFirst();
  if (!(await isPasswordOf(user, password)))
    throw invalidField(field, 'That is not your present password.');
  await takeBack();
}

/** The same, for calls in which a script that has just signed in need not repeat the password. */
export async function confirmPresence(
  services: Services,
  { userId, cookie }: Session,
  password: string | undefined,
): Promise<void> {
  if (password !== undefined) return confirmPassword(services, userId, password);
  const freshFrom = addMs(services.clock().toISOString(), -FRESH_SIGN_IN_MS);
  if (!cookie || cookie.startedAt < freshFrom)
    throw invalidField('password', 'Give your password, to confirm that it is you.');
}

/** Ends every way in that the old password may have opened: sign-ins but `keptSession`, full tokens and links. */
export async function storePassword(
  db: Db,
  userId: number,
  passwordHash: string,
  keptSession = 0,
): Promise<void> {
  await db
    .updateTable('users')
    .set({ password_hash: passwordHash })
    .where('id', '=', userId)
    .execute();
  await db
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('id', '!=', keptSession)
    .execute();
  await db
    .deleteFrom('access_tokens')
    .where('user_id', '=', userId)
    .where('scope', '=', 'full')
    .execute();
  await voidTickets(db, userId);
}
