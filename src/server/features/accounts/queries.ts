import { permissionsOf, type Permission } from '../../../domain/permissions.ts';
import type { SignedIn } from '../../../domain/wire/auth.ts';
import type { Actor } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { MemberIds } from './commands.ts';

export interface Member extends Pick<SignedIn, 'user' | 'account'> {
  actor: Actor;
}

export async function findMember(
  db: Db,
  { accountId, userId }: MemberIds,
): Promise<Member | undefined> {
  const row = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .select([
      'role',
      'permissions',
      'first_name',
      'last_name',
      'username',
      'email',
      'last_login_at',
    ])
    .select(['users.uuid', 'accounts.uuid as account_uuid', 'accounts.name', 'is_demo'])
    .where('memberships.account_id', '=', accountId)
    .where('memberships.user_id', '=', userId)
    .executeTakeFirst();
  if (!row) return undefined;

  const { uuid, first_name, last_name, username, email, role } = row;
  const permissions = [...permissionsOf(role, fromJson<Permission[]>(row.permissions))];
  const name = `${first_name} ${last_name}`.trim() || username;
  return {
    user: { uuid, first_name, last_name, username, email, role, lastLogin: row.last_login_at },
    account: { uuid: row.account_uuid, name: row.name, role, permissions, demo: row.is_demo === 1 },
    actor: { accountId, userId, kind: 'user', name, role, permissions },
  };
}

/** The accounts that hold a seller's own data: every one but the demo. */
export function realAccounts(db: Db): Promise<{ id: number; name: string }[]> {
  return db
    .selectFrom('accounts')
    .select(['id', 'name'])
    .where('is_demo', '=', 0)
    .orderBy('id')
    .execute();
}
