import { writePermissionBlob } from '../../../domain/accounts/permission-blob.ts';
import { permissionsOf } from '../../../domain/accounts/permissions.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { AccountUser } from '../../../domain/wire/account.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { showUser } from '../accounts/queries.ts';

/** `userId` is null for somebody who has only been invited. */
export type Seat = AccountUser & { userId: number | null };

/** The account's members, then its open invitations. */
export async function loadSeats(ctx: ReadContext): Promise<Seat[]> {
  const members = await ctx.db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select([
      'user_id',
      'role',
      'permissions',
      'uuid',
      'first_name',
      'last_name',
      'username',
      'email',
      'last_login_at',
      'has_mfa',
    ])
    .where('account_id', '=', ctx.accountId)
    .orderBy('memberships.id')
    .execute();
  const invited = await ctx.db
    .selectFrom('invitations')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('expires_at', '>', ctx.now)
    .orderBy('id')
    .execute();

  const notJoined = { user_id: null, username: '', last_login_at: null, has_mfa: 0 } as const;
  return [...members, ...invited.map((row) => ({ ...row, ...notJoined }))].map((row) => {
    const permissions = [...permissionsOf(row.role, fromJson(row.permissions))];
    return {
      ...showUser(row, { role: row.role, pid: writePermissionBlob(permissions, row.uuid) }),
      permissions,
      userId: row.user_id,
    };
  });
}

export async function seatOf(ctx: ReadContext, uuid: string): Promise<Seat> {
  const seat = (await loadSeats(ctx)).find((candidate) => candidate.uuid === uuid);
  if (!seat) throw notFound('user');
  return seat;
}
