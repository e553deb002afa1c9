import { fullName } from '../../../domain/accounts/people.ts';
import { writePermissionBlob } from '../../../domain/accounts/permission-blob.ts';
import { permissionsOf } from '../../../domain/accounts/permissions.ts';
import type { AuthState, SignedIn, User } from '../../../domain/wire/auth.ts';
import type { Actor } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import type { MemberIds } from './commands.ts';

/** A user, their accounts, and what they are in the one that they have chosen. */
export interface Person extends AuthState {
  userId: number;
  actor: Actor | null;
}

export type Member = Person & SignedIn & { actor: Actor };

export function isMember<Known extends Person>(person: Known): person is Known & Member {
  return person.actor !== null;
}

export async function findPerson(
  db: Db,
  userId: number,
  accountId: number | null,
): Promise<Person | undefined> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .select([
      'account_id',
      'role',
      'permissions',
      'accounts.uuid as account_uuid',
      'accounts.name',
      'is_demo',
    ])
    .select([
      'users.uuid',
      'first_name',
      'last_name',
      'username',
      'email',
      'last_login_at',
      'has_mfa',
    ])
    .where('user_id', '=', userId)
    .orderBy('accounts.name')
    .execute();
  if (!rows[0]) return undefined;

  const accounts = rows.map(({ account_uuid, name, role, is_demo, uuid, permissions: granted }) => {
    const permissions = [...permissionsOf(role, fromJson(granted))];
    return {
      uuid: account_uuid,
      name,
      role,
      permissions,
      pid: writePermissionBlob(permissions, uuid),
      demo: is_demo === 1,
    };
  });
  const account = accounts[rows.findIndex((row) => row.account_id === accountId)] ?? null;
  const user = showUser(rows[0], account ?? { role: 'user', pid: '' });
  const actor: Actor | null =
    account && accountId !== null
      ? {
          accountId,
          userId,
          kind: 'user',
          name: fullName(user),
          role: account.role,
          permissions: account.permissions,
        }
      : null;
  return { userId, user, account, accounts, actor };
}

export async function findMember(
  db: Db,
  { accountId, userId }: MemberIds,
): Promise<Member | undefined> {
  const person = await findPerson(db, userId, accountId);
  return person && isMember(person) ? person : undefined;
}

type UserColumns = Pick<
  Row<'users'>,
  'uuid' | 'first_name' | 'last_name' | 'username' | 'email' | 'last_login_at' | 'has_mfa'
>;

export function showUser(row: UserColumns, { role, pid }: Pick<User, 'role' | 'pid'>): User {
  const { uuid, first_name, last_name, username, email } = row;
  return {
    uuid,
    first_name,
    last_name,
    username,
    email,
    role,
    pid,
    hasUsername: username !== '',
    hasMfa: row.has_mfa === 1,
    lastLogin: row.last_login_at,
  };
}

export async function accountIdsOf(db: Db, userId: number): Promise<number[]> {
  const rows = await db
    .selectFrom('memberships')
    .select('account_id')
    .where('user_id', '=', userId)
    .orderBy('id')
    .execute();
  return rows.map((row) => row.account_id);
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

export async function accountName(db: Db, accountId: number): Promise<string> {
  return (
    await db
      .selectFrom('accounts')
      .select('name')
      .where('id', '=', accountId)
      .executeTakeFirstOrThrow()
  ).name;
}

/** The version of the account's last commit. Undefined once the account is gone. */
export async function accountVersion(db: Db, accountId: number): Promise<number | undefined> {
  const account = await db
    .selectFrom('accounts')
    .select('version')
    .where('id', '=', accountId)
    .executeTakeFirst();
  return account?.version;
}
