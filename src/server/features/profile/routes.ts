import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { addMs } from '../../../domain/time.ts';
import { device, profileChanges, user, type ProfileChanges } from '../../../domain/wire/auth.ts';
import { idText } from '../../../domain/wire/scalars.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import type { Services } from '../../services.ts';
import { requireFreeLogin } from '../accounts/commands.ts';
import { confirmPassword, hashPassword, loginKey, storePassword } from '../auth/passwords.ts';
import type { Session } from '../auth/sessions.ts';
import { voidTickets } from '../auth/tickets.ts';
import { OWN_USER, ownUser, userParams } from './own-user.ts';

async function updateProfile(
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

export const profileRoutes: Routes = (http, services) => {
  const { db } = services.database;

  http.put(
    '/api/user/:id',
    {
      config: OWN_USER,
      schema: {
        summary: 'Change your profile. A new password ends your other sign-ins',
        params: userParams,
        body: profileChanges,
        response: answers({ user }),
      },
    },
    async (request) => {
      const caller = ownUser(request);
      await updateProfile(services, caller, request.body);
      // The answer's schema leaves the passwords out.
      return ok({ user: { ...caller.user, ...request.body } });
    },
  );

  http.get(
    '/api/user/:id/devices',
    {
      config: OWN_USER,
      schema: {
        summary: 'Where you are signed in',
        params: userParams,
        response: answers({ devices: z.array(device) }),
      },
    },
    async (request) => {
      const { userId, cookie } = ownUser(request);
      const live = db
        .selectFrom('sessions')
        .selectAll()
        .where('user_id', '=', userId)
        .where('expires_at', '>', services.clock().toISOString());
      const devices = (await live.orderBy('id', 'desc').execute()).map((row) => ({
        ...row,
        name: row.device,
        current: row.id === cookie?.id,
        last_used_at: addMs(row.expires_at, -row.lifetime_ms),
      }));
      return ok({ devices });
    },
  );

  http.delete(
    '/api/user/:id/devices/:deviceId',
    {
      config: OWN_USER,
      schema: {
        summary: 'End one of your sign-ins',
        params: userParams.extend({ deviceId: idText }),
        response: answers({}),
      },
    },
    async (request) => {
      const own = db
        .deleteFrom('sessions')
        .where('user_id', '=', ownUser(request).userId)
        .where('id', '=', request.params.deviceId);
      if (!(await own.returning('id').executeTakeFirst())) throw notFound('device');
      return ok({});
    },
  );
};
