import { notFound } from '../../../domain/refusal.ts';
import type { ProfileChanges } from '../../../domain/wire/auth.ts';
import type { Services } from '../../services.ts';
import { requireFreeLogin } from '../accounts/commands.ts';
import { confirmPassword, hashPassword, loginKey, storePassword } from '../auth/passwords.ts';
import type { Session } from '../auth/sessions.ts';
import { voidTickets } from '../auth/tickets.ts';

export async function updateProfile(
  services: Services,
  caller: Session,
  { password, current_password = '', ...changes }: ProfileChanges,
): Promise<void> {
  const { username, email, first_name, last_name } = { ...caller.user, ...changes };
  const changesLogin =
    password !== undefined || username !== caller.user.username || email !== caller.user.email;
  if (changesLogin)
    await confirmPassword(services, caller.userId, current_password, 'current_password');
  const passwordHash = password && (await hashPassword(password));

  await services.database.transaction(async (db) => {
    await requireFreeLogin(db, { username, email }, caller.userId);
    const columns = {
      username,
      email,
      first_name,
      last_name,
      username_key: loginKey(username),
      email_key: loginKey(email),
    };
    await db.updateTable('users').set(columns).where('id', '=', caller.userId).execute();
    if (email !== caller.user.email) await voidTickets(db, caller.userId);
    if (passwordHash) await storePassword(db, caller.userId, passwordHash, caller.cookie?.id);
  });
}

export async function signOutDevice(
  { database }: Services,
  userId: number,
  sessionId: number,
): Promise<void> {
  const deleted = await database.db
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('id', '=', sessionId)
    .returning('id')
    .executeTakeFirst();
  if (!deleted) throw notFound('device');
}
