import { randomUUID } from 'node:crypto';
import type { Permission, Role } from '../../../domain/accounts/permissions.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { Instant } from '../../../domain/time.ts';
import type { NewAccount } from '../../../domain/wire/auth.ts';
import type { WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { audit, fromTo } from '../audit/record.ts';
import { hashPassword, loginKey } from '../auth/passwords.ts';
import { accountName } from './queries.ts';

export interface MemberIds {
  accountId: number;
  userId: number;
}

interface NewUser extends Omit<NewAccount, 'name' | 'password'> {
  /** Without one the user cannot sign in with a password. */
  passwordHash: string | null;
}

interface NewMember extends NewUser {
  role: Role;
  permissions: readonly Permission[];
}

export async function createAccount(services: Services, input: NewAccount): Promise<MemberIds> {
  const { name, password, ...profile } = input;
  const owner = { ...profile, passwordHash: await hashPassword(password) };
  const now = services.clock().toISOString();
  return services.database.transaction((db) =>
    insertAccount(db, now, { name, demo: false, owner }),
  );
}

/** An account with its owner and the hidden channel that manual orders go on. */
export async function insertAccount(
  db: Db,
  now: Instant,
  { name, demo, owner }: { name: string; demo: boolean; owner: NewUser },
): Promise<MemberIds> {
  const { id: accountId } = await db
    .insertInto('accounts')
    .values({
      uuid: randomUUID(),
      name,
      is_demo: flag(demo),
      version: 1,
      epoch: randomUUID(),
      tombstone_floor: 0,
      config: '{}',
      created_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();

  await db
    .insertInto('channels')
    .values({
      account_id: accountId,
      version: 1,
      type: 'dummy',
      name: 'Manual',
      enable_push: 0,
      webhook_token: randomToken(),
      created_at: now,
      updated_at: now,
    })
    .execute();

  const userId = await insertMember(db, now, accountId, {
    ...owner,
    role: 'owner',
    permissions: [],
  });
  return { accountId, userId };
}

export async function insertMember(
  db: Db,
  now: Instant,
  accountId: number,
  member: NewMember,
): Promise<number> {
  await requireFreeLogin(db, member);
  const { id } = await db
    .insertInto('users')
    .values({
      username_key: loginKey(member.username),
      email_key: loginKey(member.email),
      uuid: randomUUID(),
      username: member.username,
      email: member.email,
      first_name: member.first_name ?? '',
      last_name: member.last_name ?? '',
      password_hash: member.passwordHash,
      created_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();

  const permissions = JSON.stringify(member.permissions);
  await db
    .insertInto('memberships')
    .values({ account_id: accountId, user_id: id, role: member.role, permissions })
    .execute();
  return id;
}

export async function requireFreeLogin(
  db: Db,
  { username, email }: Pick<NewUser, 'username' | 'email'>,
  ownId = 0,
): Promise<void> {
  const keys = { username_key: loginKey(username), email_key: loginKey(email) };
  const taken = await db
    .selectFrom('users')
    .select('username_key')
    .where((eb) => eb.or(keys))
    .where('id', '!=', ownId)
    .executeTakeFirst();
  if (taken?.username_key === keys.username_key)
    throw invalidField('username', 'That login ID is taken.');
  if (taken) throw invalidField('email', 'That e-mail address is already in use.');
}

export async function renameAccount(ctx: WriteContext, name: string): Promise<void> {
  const before = await accountName(ctx.db, ctx.accountId);
  await ctx.db.updateTable('accounts').set({ name }).where('id', '=', ctx.accountId).execute();
  await audit(ctx, { area: 'settings', subject: 'Company', summary: fromTo('Name', before, name) });
}
