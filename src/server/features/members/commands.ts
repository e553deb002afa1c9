import { nameOrEmail } from '../../../domain/accounts/people.ts';
import {
  ALL_PERMISSIONS,
  permissionsOf,
  type Permission,
  type Role,
} from '../../../domain/accounts/permissions.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Grant } from '../../../domain/wire/account.ts';
import { requirePermission, type Actor, type WriteContext } from '../../context.ts';
import { accountIdsOf } from '../accounts/queries.ts';
import { audit, fromTo } from '../audit/record.ts';
import { loadSeats, seatOf, type Seat } from './queries.ts';

interface Standing {
  role: Role;
  permissions: readonly Permission[];
}

export const NO_STANDING: Standing = { role: 'user', permissions: [] };

function difference(
  before: Standing,
  after: Standing,
): { granted: Permission[]; revoked: Permission[] } {
  const [had, has] = [
    permissionsOf(before.role, before.permissions),
    permissionsOf(after.role, after.permissions),
  ];
  return {
    granted: ALL_PERMISSIONS.filter((each) => has.includes(each) && !had.includes(each)),
    revoked: ALL_PERMISSIONS.filter((each) => had.includes(each) && !has.includes(each)),
  };
}

/** Nobody grants or takes away a permission that they lack, and only owners deal with owners. */
export function requireAuthority(actor: Actor, before: Standing, after: Standing): void {
  if (actor.role !== 'owner' && (before.role === 'owner' || after.role === 'owner')) {
    throw new Refusal('forbidden', 'Only an owner can add, change or remove an owner.');
  }
  const { granted, revoked } = difference(before, after);
  const lacking = [...granted, ...revoked].filter(
    (permission) => !actor.permissions.includes(permission),
  );
  if (lacking.length > 0)
    throw new Refusal(
      'forbidden',
      `You cannot grant or take away what you do not have: ${lacking.join(', ')}.`,
    );
}

export function describeChange(before: Standing, after: Standing): string {
  if (after.role === 'owner') return fromTo('Role', before.role, after.role);
  const { granted, revoked } = difference(before, after);
  const parts = [
    before.role === 'owner' && fromTo('Role', before.role, after.role),
    granted.length > 0 && `Granted ${granted.join(', ')}`,
    revoked.length > 0 && `Revoked ${revoked.join(', ')}`,
  ];
  return parts.filter(Boolean).join('. ') || 'No permission changed';
}

async function requireAnotherOwner(ctx: WriteContext, leaving: Seat): Promise<void> {
  const owners = (await loadSeats(ctx)).filter(
    ({ role, userId, uuid }) => role === 'owner' && userId !== null && uuid !== leaving.uuid,
  );
  if (owners.length === 0)
    throw new Refusal(
      'last_owner',
      'An account always keeps an owner. Make somebody else an owner first.',
    );
}

/** The user's devices find out at their next pull, which this transaction's version sets off. */
export async function setPermissions(ctx: WriteContext, uuid: string, grant: Grant): Promise<void> {
  requirePermission(ctx, 'UserEdit');
  const seat = await seatOf(ctx, uuid);
  const after = {
    role: grant.role ?? seat.role,
    permissions: ALL_PERMISSIONS.filter((each) => grant.permissions.includes(each)),
  };
  requireAuthority(ctx.actor, seat, after);
  if (after.role !== 'owner') await requireAnotherOwner(ctx, seat);

  const columns = { role: after.role, permissions: JSON.stringify(after.permissions) };
  if (seat.userId === null) {
    await requireAuthorMayGrant(ctx, uuid, after);
    await ctx.db.updateTable('invitations').set(columns).where('uuid', '=', uuid).execute();
  } else {
    await ctx.db
      .updateTable('memberships')
      .set(columns)
      .where('account_id', '=', ctx.accountId)
      .where('user_id', '=', seat.userId)
      .execute();
    if (difference(seat, after).revoked.length > 0 || after.role !== seat.role)
      await withdrawInvitationsBy(ctx, seat.userId);
  }
  await audit(ctx, {
    area: 'users',
    subject: nameOrEmail(seat),
    summary: describeChange(seat, after),
  });
}

/** An invitation's author may have kept its link, so it must never be worth more than they could give. */
async function requireAuthorMayGrant(
  ctx: WriteContext,
  uuid: string,
  standing: Standing,
): Promise<void> {
  const { invited_by } = await ctx.db
    .selectFrom('invitations')
    .select('invited_by')
    .where('uuid', '=', uuid)
    .executeTakeFirstOrThrow();
  const author = (await loadSeats(ctx)).find(({ userId }) => userId === invited_by) ?? NO_STANDING;
  const beyond =
    standing.role === 'owner' ||
    standing.permissions.some((each) => !author.permissions.includes(each));
  if (author.role !== 'owner' && beyond) {
    throw new Refusal(
      'forbidden',
      'That is more than whoever made this link may grant. Invite the address again yourself.',
    );
  }
}

export async function removeSeat(ctx: WriteContext, uuid: string): Promise<void> {
  requirePermission(ctx, 'UserDelete');
  const seat = await seatOf(ctx, uuid);
  requireAuthority(ctx.actor, seat, NO_STANDING);
  await requireAnotherOwner(ctx, seat);
  await audit(ctx, {
    area: 'users',
    subject: nameOrEmail(seat),
    summary: seat.userId === null ? 'Invitation withdrawn' : 'Removed from the account',
  });

  const { userId } = seat;
  if (userId === null) {
    await ctx.db.deleteFrom('invitations').where('uuid', '=', uuid).execute();
    return;
  }
  for (const table of ['memberships', 'sessions', 'access_tokens', 'notifications'] as const) {
    await ctx.db
      .deleteFrom(table)
      .where('account_id', '=', ctx.accountId)
      .where('user_id', '=', userId)
      .execute();
  }
  await withdrawInvitationsBy(ctx, userId);
  if ((await accountIdsOf(ctx.db, userId)).length === 0)
    await ctx.db.deleteFrom('users').where('id', '=', userId).execute();
}

/** Somebody who loses a permission may have kept a link that would give it back. */
async function withdrawInvitationsBy(ctx: WriteContext, userId: number): Promise<void> {
  await ctx.db
    .deleteFrom('invitations')
    .where('account_id', '=', ctx.accountId)
    .where('invited_by', '=', userId)
    .execute();
}
