import { hash, verify } from '@node-rs/argon2';
import { Refusal } from '../../../domain/refusal.ts';
import type { Db } from '../../db/database.ts';
import { loginKey, type MemberIds } from '../accounts/commands.ts';

/** argon2id with the library's defaults: 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

/** The user with this login ID or e-mail address and password, and their first account. */
export async function checkPassword(db: Db, loginId: string, password: string): Promise<MemberIds> {
  const key = loginKey(loginId);
  const user = await db
    .selectFrom('users')
    .innerJoin('memberships', 'memberships.user_id', 'users.id')
    .select(['users.id', 'password_hash', 'account_id'])
    .where((eb) => eb.or({ username_key: key, email_key: key }))
    .orderBy('memberships.id')
    .executeTakeFirst();

  if (user?.password_hash) {
    if (await verify(user.password_hash, password))
      return { accountId: user.account_id, userId: user.id };
  } else {
    // Take as long as a real check, so the delay does not tell which login IDs exist.
    await hashPassword(password);
  }
  throw new Refusal('wrong_credentials', 'The login ID or password is not right.');
}
